"""A local server that speaks LanguageTool's HTTP protocol, for LibreOffice, browsers and note-taking apps."""
