from server.runtime import logs


def test_the_log_file_keeps_the_latest_lines_within_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_LOG_FILE_BYTES", 1000)
    file = logs.LogFile(tmp_path / "new" / "a.log")
    for number in range(500):
        file.write(b"100%% of line %d\n" % number)
    file.close()
    sizes = {path.name: path.stat().st_size for path in (tmp_path / "new").iterdir()}
    assert sizes.keys() == {"a.log", "a.log.1"} and max(sizes.values()) <= 1000
    assert (tmp_path / "new" / "a.log").read_text().endswith("100% of line 498\n100% of line 499\n")
