"""The numbers by which the readers guess.

Facts of a format, such as 81 cells or four in the shortest row, stand where they are used.
"""

# Recognising an input
LONGEST_PATH = 1000  # An argument beyond this is a puzzle; no one types such a path.
LONGEST_FILE_NAME = 63  # One more is a lettered 8x8.
DOTS_IN_PATH = 4  # More dots in a long text with slashes are the blanks of its rows.
CONTROL_PERCENT = 4  # Random bytes are 9% control characters, and text has hardly any.
PREVIEW_LINES = 2000  # Room for a LaTeX preamble, or a program above its matrix.
PREVIEW_RECORDS = 3  # A header and two rows show a table; a pipe should not wait for more.
RECORD_LENGTH = 64  # Rows of a framed 9x9 or 16x16 are shorter.
SEARCHED_CHARACTERS = 2000  # A sign stands early in its line, and the patterns are slow.
SHORT_LINK = 100  # A link that holds a variant is longer; a caption's own link is not.
PAUSE_MILLISECONDS = 200  # A program writes a puzzle and its solution closer together.

# Lines
LONGEST_ROW = 40  # Above a damaged row of a 36x36, and under half a 9x9.
FEWEST_IN_ROW = 8  # A row of a 9x9 that has lost a cell.
STRAY_SYMBOLS = 2  # Wrong or missing symbols that leave a grid or a row recognisable.
SLIPPED_CELLS = 9  # A line that is off by less than a row is still that puzzle.
NEARLY_9X9 = 129  # Up to here a line is likelier a damaged 9x9 than a damaged 12x12.
LONG_RUN = 100  # No word or id is so long, so it is cells, whatever its symbols.
FOREIGN_PERCENT = 30  # A hash is over a third letters.
WORD_LETTERS = 3  # So many letters in a row spell a word.
RUN_DOTS = 8  # Addresses and versions have no more dots; a lettered grid has.
RUN_STRANGERS = 3  # A long word with more foreign letters is no damaged 9x9.
LONGEST_ID = 24  # Covers 64-bit numbers, timestamps and floats.
SHORTEST_HASH = 6  # Git's short form, less one; shorter hex is often a word.
LONGEST_WORD = 59  # A title has no longer word, save a link or a path.
LONGEST_NUMBER = 20  # The digits of a 64-bit number, which a title may hold.
ZEROS_IN_NUMBER = 4  # A long number with more zeros is cells with blanks.
CONTROLS_IN_TITLE = 3  # More than a few colour codes or lost accents is damage.
CODE_SWITCHES = 6  # Names such as inst25x25_v2 switch less between letters and digits.
LONGEST_LABEL = 60  # Further into a sentence, "solution" does not label the next grid.
SOLUTION_SLIPS = 3  # A labelled solution may be mistyped, and is then reported as wrong.

# Grids
FIRST_ROWS = 3  # Enough rows to tell whole puzzles from rows, despite a damaged one.
FEWEST_GIVENS = 3  # A row with fewer values is no puzzle that anyone would keep.
BLANK_INDENT = 3  # A number indented so far is a row whose blanks are spaces.
MOST_GROUPS = 5  # The boxes across a 25x25. More short words in a row are numbers.
EMPTY_LINE = 10  # It parts rows as this many drawn rules do, which is more than any frame has.
EMPTY_LINES_IN_GRID = 20  # No grid has a wider gap between its bands.
ALIGNED_ROWS = 6  # With fewer rows, equal lengths may be chance.
EMPTY_EDGE = 2  # Sparse puzzles may leave so many outer rows empty, but not a band.
LAYOUT_PAIRS = 2  # Equal neighbours a row. A solution has none, and a jigsaw layout at least three.
CHANCE_PERCENT = 1  # A true large grid lacks all its high digits more rarely than this.
GIVENS_A_SLIP = 50  # Overlapping grids with one digit too high in so many are still those.

# Tables, JSON and source code
FEWEST_LINES = 64  # A shorter stretch of like lines is quicker as objects than as an array.
HEADER_LINES = 50  # Room for the titles and notes above a header.
HEADER_LENGTH = 10_000  # A longer line is data, and slow to try as a header.
SAMPLE_RECORDS = 8  # Enough to find the puzzle column past some empty or damaged fields.
LONGEST_FACT = 15  # A word or number under a key such as `region` is no clue up to this length.
JSON_LINES_SEEN = 3  # JSON Lines are recognised past two titles or damaged records.
LONG_JSON_LINES = 1000  # A list of grids with more lines is data, and not source code.
LONG_JSON_CHARACTERS = 100_000  # The same, for one on few lines.
GRID_DEPTH = 3  # Lists around a grid under an unknown key: books, pages and puzzles.
LEADING_WORDS = 3  # In a JSON string, the cells may follow a name of two words.
FEWEST_LISTED = 12  # A 4x4 less a row. Shorter lists are indices, shapes and the like.
LIST_PERCENT = 75  # One bad row in four leaves a list a matrix.
TABULAR_PERCENT = 90  # Stricter, since papers have many tables of small numbers.
LOOSE_CELLS = 36  # Four rows of a 9x9. Code has no such run of numbers outside brackets.

# Variants
LONGEST_SECTIONS = 2000  # Cages, regions and givens of a 9x9, however they are spaced.
LONGEST_COMPACT = 4800  # The longest killer, with eight characters for each of its own.
KILLER_ARROWS = 10  # A real killer has about fifty, and prose has a few.
