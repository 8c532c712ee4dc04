import random

from chalkmark.site.mirror import Mirror


def test_after_any_run_of_builds_it_holds_just_what_the_last_one_made(tmp_path):
    (tmp_path / "left over").write_text("x")
    generator, mirror, spared = random.Random(0), Mirror(tmp_path), 0
    for _ in range(200):
        # "a" is sometimes a file and sometimes a folder, and an address can be written twice.
        names = generator.choice([["a", "b", "c/d"], ["a/b", "a/c/d", "b"]])
        files = [(generator.choice(names), generator.choice("xy")) for _ in range(4)]
        mirror.begin()
        for uri, content in files:
            if mirror.keeps(uri, content):
                spared += 1
            else:
                (mirror.inbox / uri).parent.mkdir(parents=True, exist_ok=True)
                (mirror.inbox / uri).write_text(content)
        if generator.random() < 0.2:
            continue  # This build failed.
        mirror.publish()
        found = [path for path in tmp_path.rglob("*") if path.is_file()]
        assert {p.relative_to(tmp_path).as_posix(): p.read_text() for p in found} == dict(files)
    assert spared > 20
