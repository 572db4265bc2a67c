async def test_the_organisers_page_quotes_a_command_that_its_reader_has(client, monkeypatch):
    monkeypatch.delenv("PAROBOTS_PROGRAM", raising=False)
    assert b"<code>parobots serve --room" in (await client.call("GET", "/organiser")).content
    monkeypatch.setenv("PAROBOTS_PROGRAM", "py run.py")
    assert b"<code>py run.py serve --room" in (await client.call("GET", "/organiser")).content
