"""How much the readers accept. Each limit is far above real use, and cheap to reach."""

# Characters in a line, and in a format that is parsed whole, such as a JSON document.
MAX_TEXT = 16_000_000
# Characters in a line of plain text or CSV. A 144x144 with its solution takes 170,000.
MAX_PLAIN_LINE = 500_000
# Characters in a source file of matrix literals or LaTeX.
MAX_SOURCE_CODE = 2_000_000
# Lines in a row that hold no puzzle.
MAX_IDLE_LINES = 10_000
# Grids that follow each other with no empty line or title to set them apart.
MAX_BLOCK_ROWS = 20_000
MAX_BLOCK_CHARACTERS = 2_000_000
# Characters of a title that are kept as an id.
MAX_ID = 200
# Cells a side on a board of Penpa+ or Sudoku Studio.
MAX_EDITOR_SIDE = 36
# Cells that the zones and cages of an ipuz file list in all.
MAX_LISTED_CELLS = 100_000
MAX_NESTING = 40
TOO_DEEP = f"nested more than {MAX_NESTING} deep, the limit"
# A gzip stream may be of any length, but past the allowance it may grow only this many times.
# One puzzle repeated endlessly reaches about 300.
MAX_GZIP_RATIO = 500
GZIP_ALLOWANCE = 8_000_000
MAX_WORKBOOK_BYTES = 50_000_000
MAX_SHEET_CELLS = 2_000_000
# Bytes in a row of a NumPy array. A 144x144 of 64-bit numbers takes 170,000.
MAX_ARRAY_ROW_BYTES = 2_000_000
# Bytes of an array or a Parquet file that are read at a time.
MAX_BATCH_BYTES = 8_000_000
# A picture or a PDF. The largest that phones take by default has 50 million pixels.
MAX_PICTURE_BYTES = 100_000_000
MAX_PIXELS = 70_000_000
MAX_PAGES = 500
