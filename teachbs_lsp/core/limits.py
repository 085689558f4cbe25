"""The most that TeachBS takes on. docs/performance.md says what happens past each limit."""

MAX_CHARACTERS = 5_000_000
MAX_FILE_BYTES = 20_000_000
MAX_ARCHIVE_BYTES = 200_000_000  # A Word file, unpacked, with its pictures.
MAX_XML_BYTES = 50_000_000  # The parts of it that are parsed.
MAX_NESTING = 40
MAX_WORD_CHARACTERS = 100
MAX_SENTENCE_CHARACTERS = 4_000
MAX_DIAGNOSTICS = 2_000
