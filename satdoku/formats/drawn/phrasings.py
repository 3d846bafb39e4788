"""The phrasings that are understood, one to a line.

    word        itself, its plural or a synonym (`words.py`); "a", "the" and "must" are skipped
    Name        one of the lines of that part
    (x|y)       one of them; [x|y] one or none; {x|y} any number
    #n @c %s    a number, a cell such as r1c2, or a shape such as 3x3, noted under that key
    key=value   matches nothing, and is noted

A clause notes a `fact`, which `meanings.py` turns into rules, and the `noun`, `colour` and `name`
of what it speaks of. With none of these, it speaks of the same as the clause before. `about` is
a fact that some other clause must state, and `is` notes a detail.
"""

_COLOURS = """
    red orange peach yellow gold green teal mint turquoise cyan blue purple violet lavender pink
    magenta grey black white
"""

_SHAPES = {
    "Hue": "|".join(f"{word} colour={word}" for word in _COLOURS.split()),
    "Colour": """
    [light|dark|pale|bright] (Hue|golden colour=gold|mint green colour=mint|lime [green]
        colour=green) [coloured|colour]
    """,
    "Painted": "[shown|shaded] in Colour",
    "Here": "in (the grid|the puzzle|this puzzle)",
    "Initials": "gw|dw|rs|rsl|ren|ent|mod|r|e|p|z|n",
    "Genre": """
    german whisper name=german | dutch whisper name=dutch | whisper name=gap
    renban name=renban | nabner name=nabner | (palindrome|palindromic) name=palindrome
    (region|equal) sum name=region-sum | zipper name=zipper | 10 name=ten
    (entropic|entropy) name=entropic | [3] modular name=modular | parity name=alternate
    between name=between | double arrow name=double-arrow
    """,
    "Line": """
    [shown] [thick|thin|wide] [Colour|coloured] [Genre [Colour]] line noun=line [Genre] [Painted|of
        any colour] [Here]
    [shown] [Colour] Genre noun=line [Painted] | Colour Genre Initials line noun=line
    """,
    "Cage": """
    [shown] [dotted|dashed] [killer is=killer] cage noun=cage [Here|shown by the dashed lines]
    """,
    "Thermometer": "[Colour] [slow name=slow] thermometer noun=thermometer [shape|line] [Here]",
    "Arrow": "[Colour] arrow noun=arrow [line|path|shaft] [Here]",
    "Diagonal": """
    [(either|both|each) [of] [2] is=both|(2|(negative|positive) (or|and) (positive|negative))
        is=both] {shown is=shown|Colour|main|long|9 cell} diagonal noun=diagonal [line] [([each]
        Painted|shown (with|by) a [thin] Colour line) is=shown]
    """,
    "Shading": """
    [#count] (Colour [shaded]|shaded [Colour]|coloured|highlighted) [fortress] cell noun=shading |
        cells shaded Colour noun=shading
    (Colour [shaded]|shaded [Colour]|coloured|highlighted) [extra] [%area] (region|area|box|shape)
        noun=shading is=regions
    """,
    "Mark": """
    [opaque|filled|shaded|solid|filled in] [small|large] [Colour] [opaque|filled|shaded]
        [quadruple|quad] (circle noun=circle|square noun=square) [without lines]
    circled cell noun=circle
    """,
    "Dot": "[small] [Colour] [kropki] (dot|circle) noun=dot | Colour kropki noun=dot",
    "Letter": "(x noun=x|v noun=v) [clue|symbol|sign|pair]",
    "Holder": """
    [each [of]|any] [individual] (Line|Cage|Thermometer|Arrow|Shading|Mark) | [any] Diagonal
    [each|any] Line (between|connecting|with|separated by) [2] [filled|grey] (circles|circled cells)
        shape=link
    (that|this|these|those|such) is=that (Line|Cage|Thermometer|Arrow|Diagonal)
    """,
    "Unarrowed": """
    [unarrowed|non arrow] Outside [without arrows] | (clue|digit) without an arrow [outside the
        grid]
    """,
    "Arrowed": """
    [arrowed|arrow] Outside [with arrows] | (clue|digit) with an arrow [outside the grid]
    (numbered arrows|arrows with digits) outside the grid
    """,
    "Outside": """
    [each] [Colour] (clue|digit) [shown] outside [of] [the grid] | (outside|external) (clue|digit)
    """,
}

_WORDS = {
    "Digits": """
    [all [of]] (digit|cell|cell digit|digit (in|of) (cell|digit)) [placed|That (appear|lie|be
        [placed])|appearing|lying]
    """,
    "Its": "[its|their|that|this|each|the same]",
    "That": "(that|which)",
    "Shows": "(show [you]|be|equal|be equal to|represent)",
    "SumsTo": "sum [to] [a sum of] | have a sum (of|equal to) | equal in sum",
    "Same": "(the same|equal) (sum|digit) [sum|digit] [n]",
    "Exactly": "[exactly|only|just]",
    "IfAllowed": """
    [freely] [(if|where|when|as) [otherwise] (allowed|permitted) [by OtherRules]]
    (if|where|as long as) OtherRules (allow|permit) [it|them|this] | as long as they follow
        OtherRules
    """,
    "OtherRules": "[other] [normal] [sudoku] (rule|constraint) [of sudoku]",
    "IfShown": "(if|where|when) [1 be|it be] (shown|appearing)",
    "Corner": """
    (in|at) [its|their|the cage] ([top] left [hand] [most] [corner|cell]|[top] corner |left top
        (corner|cell)|leftmost cell of [its] top row) [of Its [respective] cage]
    """,
    "Total": """
    [its|their|that] [shown] [small|little] [cage|corner|clue] (digit|clue|sum) [[That be]
        shown|placed|printed] [IfShown] [Corner|in Its cage] [IfShown]
    """,
    "Bulb": "[the round|its|their] bulb [end]",
    "FromBulb": """
    [in digit] (from|(starting|reading) (from|at)|[as they (move|go)|moving] away from) Bulb
        [(to|towards) [each|its] (tip|end)] [of [each] Thermometer] [not necessarily consecutively]
    """,
    "Slowly": """
    [either] (increase or (stay|remain) the same|(stay|remain) the same or [they] increase)
    not decrease
    """,
    "Circle": """
    [its|their|that] [arrow] [attached|connected|corresponding|adjacent|associated] [grey|white]
        (circle [cell]|circled cell|bulb|Pill|circle or [[2 digit] digit in] Pill|Pill or circle)
        [(of|attached to|connected to) [that|its|this] arrow|from which the arrow emerges] [[which
        [be 2 digit digit]] Reading [or circle]]
    """,
    "Pill": "(pill|oval) is=pill",
    "Reading": """
    read [from] (left to right [(or|and) [from] Down]|Down [(or|and) [from] left to right])
    """,
    "Down": "top to bottom|downwards",
    "Ends": """
    [its|their|those|that line|the line] [2] [attached|connected|associated|Colour] [end] circles
        [(at|in) (Its [line] ends|either end) [of Its line]|(connected|attached) to the line]
    [its|their|that line|the line] circled (ends|endpoints) [of Its line]
    """,
    "AnyOrder": """
    [but|and|which|that] [they|these digits] [[may] (be|appear)] [placed|arranged] in (any|some)
        order [along the line]
    [but|which|that|where] [the digits] not [be] necessarily [appear] in order
    """,
    "Unrepeated": "(non repeating|distinct|different|unique)",
    "Unrepeating": "(without|with no) repeats",
    "Run": """
    [non repeating] [and] consecutive [[and] non repeating] (set|sequence) [of [Unrepeated] digits]
    [non repeating] (set|sequence|string|group|run|series) of [Unrepeated] [and] consecutive [[and]
        Unrepeated] digits
    """,
    "Ratio": "1 to #n|#n to 1",
    "Doubled": """
    one [digit|cell|of (them|the digits|those cells|those digits)] [be|being|that be] [exactly]
        (double|2 times|half) [the digit of|that of|of] the other [digit] n=2
    """,
    "AtLeast": "(at least|a minimum of|no less than) #n | #n or (more|greater)",
    "Box": "[different] [%box] (box|region) [region]",
    "Visited": """
    [that] (it|they|[that] line) (pass through|visit|enter|be in|cross|go through)
    through which (it|the line) passes
    """,
    "Borders": "[the %box] (box|region) (borders|boundaries)",
    "Cut": "(divide|divided|split|cut|break) [each [of]] Line",
    "Segments": "[separate] [line] (segments|sections|parts)",
    "EachThree": """
    (Three [(in|of) Holder]|in Holder Three) (have|include|consist of|comprise|be)
    in Three in Holder there be
    """,
    "Three": """
    (each|any) [(set|run|group|sequence|segment|string) of] (3 [adjacent|consecutive]|adjacent 3)
        (digits|cells)
    (each|any) 3 cell segment
    """,
    "One": "[1] [digit|cell] [from [the set|the groups]]",
    "Low": "1 2 [or|and] 3|123|1 to 3",
    "Middle": "4 5 [or|and] 6|456|4 to 6",
    "High": "7 8 [or|and] 9|789|7 to 9",
    "FromEach": """
    [[at least] 1 [digit] (from|of) each [of] [the following|these] [modulo 3|entropy]
        (sets|groups|residue class modulo 3) [ie]|1 each of [the following groups]]
    """,
    "Bands": """
    [1] (low|small) [digit] Low [digit] [1] (middle|medium|mid) [digit] Middle [digit] [and] [1]
        (high|large) [digit] High [digit]
    FromEach One Low One Middle [and] One High
    """,
    "Residues": "FromEach One (1 4 7|147) One (2 5 8|258) [and] One (3 6 9|369)",
    "BothWays": """
    [both] forwards (and|or|as) backwards | [both] backwards (and|or|as) forwards
    (in|from) (both|either|each) (direction|end|side) | (both|either|each) way
    """,
    "Around": """
    [at least once [each]] in [[at least] 1 of] [its] ([4] surrounding [4] cells |surrounding 2x2
        [cell] (area|cells)|[4] cells (touching|surrounding|That (touch|surround)|connected to) [by]
        (it|Its circle) |[4] cells [that] (they|it|the clue|the circle) touch|[4] adjacent cells)
        [at least once]
    """,
    "House": """
    [that|its|their|the] [corresponding|respective|shown] (row [or column]|column [or row])
    """,
    "Crusts": "between the [digits] #low and the #high",
    "Slant": """
    (shown|corresponding|that) diagonal | diagonal (it shows|shown [by [its] arrow]|[that] [it|the
        arrow] points (to|at|along))
    """,
    "ThatWay": """
    (from|in) (that|shown|its|corresponding) (direction|side) | [starting] from the
        (direction|side|position) of the clue
    (in|of) House
    """,
    "FirstDigit": """
    first [seen] (digit|of those digits) [seen|encountered] {ThatWay}
    digit [placed] [in the cell] (next|nearest|closest|adjacent) to the clue
    digit [placed] in the (first|closest|nearest) cell [to the clue] {ThatWay}
    """,
    "Towers": "skyscrapers|buildings",
    "Looking": "[[when] (looking|as seen|seen)] (ThatWay|across House|from that vantage point)",
    "Indexed": """
    (columns kind=column|rows kind=row) #n {[and] #n} | (first n=1|fifth n=5|ninth n=9) Lane
    """,
    "Ms": "#m {[and|or] #m}",
    "Places": """
    (show|index [ie give]) (Lane (in which|where)|in which Lane|[Lane] (position|location) of|Lane
        of)
    """,
    "Lane": "column kind=column | row kind=row",
    "Piece": """
    [single|1] [chess] (knight piece=knight|king piece=king) [[move] or [single] [chess] (knight
        piece=knight|king piece=king)] move [in chess]
    """,
    "Apart": """
    [That be] (Piece (apart|away) [from each other|from 1 another] [in chess]|separated by [either]
        Piece)
    """,
    "Differ": """
    not [be allowed to] (have|share|be) the same [digit] | (be|have) different [digits] | not repeat
        | not have a repeated digit
    """,
    "Position": """
    in the same [relative] (position|place|location) (in|of) [any] [2|different|their
        [respective]|each] [%box] boxes
    """,
    "Marks": """
    [possible|such|valid] (Colour (and|or) Colour is=many [kropki] dots noun=dot|Dot|Letter |kropki
        noun=dot)
    """,
    "AllMarks": "Marks {[and|or] Marks is=many}",
    "Lines": """
    [ie|where|meaning [that]|in which|with] (each|all) [3 cell] row column (and|or) [3
        cell|main|both] diagonal [(in|of) (that|this) [%box] box] [all] (have|sum to) Same
    """,
    "Sample": "#n {[to|and] #n} n=end",
    "Cells": "@cell {+ @cell} cell=end",
}

# What may be said of all the digits on a shape.
_OF_DIGITS = {
    "distinct": """
    not (repeat|be repeated) [in Holder {(or|nor|and) [in] Holder is=many}]
    (not (have|include) [any]|have no|with no|without [any]) repeat [digits]
    """,
    "full": "[each] (have|include) Range Once",
    "repeats": """
    may (repeat|be repeated) [in Holder {(or|and) [in] Holder is=many}] IfAllowed
    may (have|include) repeat [digits] IfAllowed | in which digits may repeat IfAllowed
    repeats be (allowed|permitted) [in Holder] IfAllowed
    """,
    "total": """
    [IfShown] [have digits That] SumsTo (Total|Total outside the grid|the digit by the arrow)
    [sometimes|may] (show|have) (its|their) sum [Corner] [IfShown] | show the sum of (its|their)
        digits
    (its|their) sum [may] be shown [Corner] [IfShown]
    """,
    "same-total": "[have digits That] (have|sum to) the same (sum [of digits]|digit)",
    "fixed-total": "[have digits That] SumsTo #n",
    "rise": """
    [strictly] increase [strictly] [not necessarily consecutively] [in Thermometer] FromBulb
    (be [in] [strictly] increasing [order]|form a strictly increasing sequence) FromBulb
    increase in [Colour] line noun=thermometer FromBulb
    """,
    "monotone": """
    [strictly] (increase|be [strictly] increasing) (from 1 end [of the line] to the other|in 1
        direction or the other)
    """,
    "three-digits": "[only] have [only|exactly|at most] 3 (different|distinct) digits",
    "clone": """
    be [exact] clones [of each other] | have the same digits in the same [relative] positions
    """,
    "decoration": """
    be [just|only|purely|merely] (for decoration|decoration|decorative|cosmetic|aesthetic|for
        aesthetic (purposes|reasons)) [and not affect the puzzle]
    """,
    "layout": """
    be straight [lines] [with no bends] | (go straight where they cross|not turn at intersections)
    not Meet {[or|and] Meet} [each other|in any way] | [may] [only] move [only] orthogonally
    """,
    "slow": "Slowly [in each step] FromBulb [but not decrease]",
    "arrow": """
    SumsTo ([shown] [2 digit|3 digit] (digit|sum) [shown|placed] [Reading] in Circle|circled
        (digit|sum))
    SumsTo [the one in] Circle
    """,
    "renban": """
    [each] (form|have|be|make|consist of|comprise) Run [Unrepeating] [AnyOrder]
    (be|have) [Unrepeated [and]] consecutive [[and] Unrepeated] [digits] [Unrepeating] AnyOrder
    be consecutive and (not repeat|have no repeats)
    """,
    "nabner": """
    (form|have|be) (non repeating set of digits|set of Unrepeated digits) (and|where|in which) no
        [2] digits [anywhere] [in the [same] line] [may] be consecutive [regardless of [their]
        position [in the line]]
    """,
    "palindrome": """
    [that|in which the digits [in the line]] read the same BothWays
    form a (palindrome|palindromic sequence)
    its digits read the same BothWays
    """,
    "between": """
    (be|lie|fall|have digits [That (be|lie)]) [numerically] [strictly] [in] between [[those|[the 2]
        digits [of the digits] [placed]] (in|of|at)] (Ends|[its|either] ends [of Its line])
        [numerically] shape=link
    (be|lie) [strictly] between the circled digits [at Its [line] ends] [numerically] shape=link
    """,
    "double-arrow": """
    SumsTo the (sum of|same (sum|digit) as [the sum of]) [the digits in] Ends shape=link
    """,
    "gap": "(differ [in digit] by|have a difference of) AtLeast is=unpaired",
    "region-sum": """
    (have|sum to) Same (in|for) each [of the] Box [Visited] | sum to Same each time (it|the line)
        enters [and exits] a [new] Box [Here] is=visits
    be (divided|split) by Borders into Segments (with|of|That have) Same is=visits
    be (divided|split) by Borders into sums of equal value is=visits
    """,
    "sum-line": """
    (consist of|[may] be (divided|split|broken) into) [1 or more|numerous] {contiguous|non
        overlapping} (groups|segments|strings) [of [contiguous|consecutive|adjacent] (cells|digits)]
        (each of which|That [each]|each) SumsTo [exactly] #n
    [may] be (divided|split|broken) into [1 or more] Segments [of contiguous cells] where the digits
        in each segment SumsTo #n
    """,
    "alternate": """
    alternate ([in] parity [odd or even]|[between] (odd (and|or) even|even (and|or) odd) [digits])
    """,
    "odd": """
    (be|have|show [a cell with]|represent|(may|could) only (have|be)|have only) odd [digit]
    """,
    "even": """
    (be|have|show [a cell with]|represent|(may|could) only (have|be)|have only) even [digit]
    """,
    "quadruple": "[each] (appear|be [placed|present]) Around shape=quadruple",
    "count": """
    (show|say|count) [exactly] (how many times|the [sum] digit of times) (that digit|it) appears in
        [all] Mark [[anywhere] in the (grid|puzzle)]
    (show|say|count) [exactly] (how many|the [sum] digit of) Mark [in the grid] (have|with|That
        have) that digit
    """,
    "maximum": "be higher than Neighbours",
    "minimum": "be lower than Neighbours",
    "named": "be [all] (Genre [line]|slow name=slow thermometers)",
    "aside": """
    [may (be|appear) [placed|arranged]] in any order about=renban
    [each] (digit|cell) [Here] represent [the height of] Towers [(with|whose|of) height
        (corresponding to|equal to|be) its digit|of that height] about=skyscraper
    (taller|higher) (Towers|digits) (block|hide|obscure) [the view of] (lower|shorter)
        (Towers|digits|ones) [from view|behind them] about=skyscraper
    """,
}

# What may be said of two digits that are joined by a mark, or follow each other on a line.
_OF_PAIRS = {
    "difference": """
    [be|have|with|form] [2|pairs of] consecutive [pair of] [digits|pair] n=1
    (differ [in digit] by|(have|with) a [digit] difference of) [exactly] #n
    (differ by|have a difference of) Labelled | have the difference shown is=labelled
    """,
    "ratio": """
    [have|with|[be] in] (Ratio ratio [with each other|between its digits]|ratio [of] Ratio|ratio of
        #n)
    [have|with|where|such that|meaning] Doubled
    have a ratio of Labelled
    """,
    "either": """
    [be|have|with] [either] consecutive [digits] [and] or [be|have] [in] (1 to 2 ratio|2 to 1
        ratio|ratio [of] (1 to 2|2 to 1)) [or both]
    """,
    "least-sum": "[That] sum to AtLeast",
    "equal": "[be|have|with] (the same|equal) [digits]",
    "sum": """
    [That|whose digits] SumsTo #n | with a sum of #n
    sum to Labelled
    """,
    "gap": """
    (differ [in digit] by|(have|with) a difference [of]) AtLeast | differ at least by #n
    have a minimum difference of #n
    """,
    "alternate": """
    differ in parity | have 1 (odd [digit] and 1 even|even [digit] and 1 odd) [digit]
    (have|be of) (different|opposite|alternating) parity [odd or even] [[ie] 1 [of them] be (odd and
        the other [be] even|even and the other [be] odd)]
    alternate ([in] parity [odd or even]|[between] (odd (and|or) even|even (and|or) odd) [parity])
    """,
}

# Clauses that are complete in themselves.
_WHOLE = {
    "distinct": """
    (no digit [may] (repeat|be repeated)|there [may] be no repeat [digits]) in Holder
    [all] digits in Holder be [all] Unrepeated | in Holder all digits be Unrepeated | in Holder
        there be no repeat [digits]
    no digit [may] appear (more than once|twice) in Holder
    """,
    "total": """
    some Cage show (its|their) sum | Cage have Unrepeated digits That SumsTo Total fact=distinct
    (the sum of the digits in [each] Cage|Cage sums) (be|equal|be equal to|SumsTo|be shown by)
        (Total|shown [Corner])
    [small] (digit|clue) Corner noun=cage Shows the sum of (its digits|the digits in Its cage)
    if a (digit|clue|sum) be shown [Corner] (that be the sum of Cage|[the] digits in Cage sum to
        (it|that (digit|sum)))
    [Usual] killer [cage] [sudoku] rules apply noun=cage is=killer
    """,
    "rise": """
    (starting|reading) (from|at) Bulb [to the tip] digits in Thermometer [strictly] increase
    [Usual] thermometer [sudoku] rules apply noun=thermometer
    """,
    "slow": """
    (starting|reading) (from|at) Bulb [to the tip] digits in Thermometer Slowly
    [Usual] slow thermometer [sudoku] rules apply noun=thermometer
    """,
    "arrow": """
    [each] [2 digit|3 digit] digit [Reading] in Circle noun=arrow Shows the sum of the digits in Its
        [attached|connected|corresponding] arrow
    the sum of the digits in Arrow Shows the digit in Circle
    [Usual] arrow [sudoku] rules apply noun=arrow
    """,
    "renban": "in Line there be Run [AnyOrder]",
    "nabner": """
    no (2|pair of) digits [anywhere] in Line [may] be ((equal|the same) or consecutive|consecutive
        or (equal|the same))
    """,
    "apart": """
    no (2|pair of) digits [anywhere] in Line [may] be consecutive [regardless of [their] position
        [in the line]]
    """,
    "ratio": "in 2 cells joined by Dot Doubled scope=pair",
    "gap": """
    (in Line digits|digits in Line) differ from (their|its) neighbours [in the line] by AtLeast
        scope=pair
    the difference between (adjacent|2 adjacent) digits in Line be AtLeast scope=pair
    """,
    "sum": "by Letter to #n scope=pair",
    "difference": """
    (Dot (joining|between) 2 cells|digit in Dot|circled digit between 2 cells noun=dot) Shows the
        difference between the [2|adjacent] (digits|cells|pair of digits) is=labelled
    """,
    "corner-sum": """
    (circled clue [Here] noun=circle|digits in Mark) Shows the sum of [the digits in] the (4
        surrounding cells|4 cells (surrounding|touching|covered by) (it|Its [corresponding] circle))
        shape=quadruple
    """,
    "letters": """
    Two joined by (x or v sum to 10 or 5|v or x sum to 5 or 10) respectively noun=x noun=v is=many
    Two joined by (x or v|v or x) sum to (10 x or 5 v|5 v or 10 x) noun=x noun=v is=many
    x or v join cells That sum to 10 x or 5 v noun=x noun=v is=many
    """,
    "double-arrow": """
    the sum of the digits in Holder Shows the sum of the digits in Ends shape=link
    """,
    "region-sum": """
    Borders Cut into Segments (with|of|(That [each]|each of which|with the digits in each segment)
        (have|sum to)) Same [of digits [in them]] is=visits
    [in Holder] each [line] segment [of the line] in Box SumsTo Same is=visits
    [in Holder] (the sum of [the cell] digits|digit sum) [in Holder] [in [a particular] Box] be (the
        same|equal) [sum] [n] (in|for) (each|all [of]) Box [Visited]
    in Holder the digits in each Box Visited (have|sum to) Same
    the digits in each Box Line passes through (have|sum to) Same
    """,
    "sum-line": """
    (divide|split) [each] Line into [1 or more] {contiguous|non overlapping} Segments (each of
        which|That each) SumsTo #n
    """,
    "segments": "Borders Cut into Segments about=segment-sums",
    "segment-sums": """
    [in Holder] [the digits in] (each segment [digits]|the segments) [(in|of) [the same]
        [individual] Line] [each] (have|sum to) Same
    """,
    "visits": """
    if Line (re enters|revisits) a Box each (segment|visit) sums [to n] separately about=region-sum
    multiple (entries|visits) to a Box sum separately about=region-sum
    the sum applies to each [individual] visit Line makes to a Box about=region-sum
    if Line passes through [the same] Box more than once each [individual] segment [of [such] [a]
        line] [in that box] sums [to n] separately about=region-sum
    if Line passes through a Box more than once each (time it passes through|visit) counts
        separately about=region-sum
    """,
    "entropic": "EachThree Bands [in any order]",
    "modular": "EachThree Residues [in any order]",
    "zipper": """
    Equidistant SumsTo ([(digit|cell) (in|at) [that]] centre [digit|cell] [(of|in) Its Line])
        is=centre
    Equidistant (have|sum to) Same is=pairs
    (for|in) odd length [zipper] lines (that|this|the) sum be [equal to] the (centre digit|digit in
        the centre [cell] [of the line]) is=centre
    """,
    "quadruple": """
    circled digits noun=circle (appear|be [placed]) Around shape=quadruple
    [4] cells (surrounding|touching) Mark have [at least 1 copy of] [all] the digits in (it|Its
        circle) shape=quadruple
    """,
    "count": "circled digit noun=circle show [exactly] how many circles have that digit",
    "little-killer": """
    Arrowed (Shows the sum (of|in)|sums) [Digits in] Slant noun=diagonal shape=slant
    Digits in diagonals shown by arrows [outside the grid] SumsTo Total [(at|by) [that] arrow]
        noun=diagonal shape=slant
    """,
    "sandwich": """
    Unarrowed Shows the sum of Digits [sandwiched] (Crusts [in House]|in House [sandwiched] Crusts)
        noun=outside
    """,
    "x-sum": """
    Outside (Shows the sum of|sums) the first x [seen] (digits|cells) [placed|seen] {ThatWay} where
        x Shows FirstDigit noun=outside
    Outside (Shows the sum of|sums) the first n [seen] (digits|cells) [placed|seen] {ThatWay} where
        n Shows FirstDigit noun=outside
    """,
    "skyscraper": """
    Outside Shows (how many|the digit of) [visible] Towers [may be seen|be (visible|seen)|That (may
        be seen|be (visible|seen))] [in sum] {Looking} noun=outside
    """,
    "first-three": """
    Outside (appear|be placed|Shows digits That appear) in [1 of] the first 3 cells {Looking} [in
        any order] noun=outside
    """,
    "numbered-room": """
    Outside Shows the digit [That be placed|That appears] in the nth (cell|position) {Looking} where
        n be FirstDigit noun=outside
    """,
    "frame": "Outside Shows the sum of the first 3 (cells|digits) {Looking} noun=outside",
    "greater": """
    [each] (inequality [sign|symbol]|greater than (sign|symbol)) [between [2] cells] points
        (to|at|towards) the lower (digit|cell|[digit] of the 2 [connected|adjacent] (digits|cells))
        noun=sign
    [each] inequality (sign|symbol) show which of the [2] [adjacent] (cells|digits) be
        (higher|lower) noun=sign
    [each] arrow points (to|towards) the lower of [its] [2] adjacent digits noun=sign
    """,
    "small-digits": """
    the small digits in a cell be the only (ones|digits) it may hold noun=digits
    a cell with small digits holds 1 of them noun=digits
    """,
    "move": """
    [any] [2] Digits Apart Differ
    no 2 (cells|digits) Apart may (have|share|be) the same [digit]
    (the same|equal) (digits|cells) not (be|appear) [in cells] [either] (Apart|within Piece [of each
        other])
    digits not repeat (in cells Apart|Apart) | (no digit may|a digit not) appear Piece away from
        itself
    no digit may be within Piece of an identical digit
    [2] (cells That (be diagonally adjacent|touch diagonally)|diagonally adjacent (cells|digits))
        Differ piece=king
    there be an anti (knight piece=knight|king piece=king) (rule|constraint)
    """,
    "no-neighbours": """
    Orthogonal not Banned | no [2|pair of] Orthogonal [ie a domino] [Here] [may] Banned
    consecutive digits not be (orthogonally adjacent|orthogonal neighbours|in orthogonally adjacent
        cells) kind=difference n=1
    """,
    "disjoint": """
    (cells|digits) [That be|That appear] (Position|That share the same [relative] position in [%box]
        boxes) Differ
    (no digit [may]|the same (digits|cells) not) (appear|repeat) Position
    each digit (appears in|occupy|occupies) each [possible] position in a [%box] box [once]
    digits not repeat (Position|(at|in) corresponding box positions)
    no 2 (cells|digits) Position [may] (have|be) the same [digit]
    digits not repeat in any row column or [the] same [relative] box position
    """,
    "entropic-squares": """
    (each|any) 2x2 [square|area|region|group|box] [of cells] [Here] (have|include) [at least]
        (Bands|Residues is=residues)
    """,
    "index": """
    [each] digit in [red [shaded] cells in] Indexed [similarly] Places the [digits] Ms
        [respectively] [appear|be placed] [respectively] in [their] House [in which it appears]
    (red [shaded]|shaded) cells in Indexed Places the [digits] Ms [respectively] [appear] in [their
        respective] House
    [each] digit [appearing] in the nth column [of a row] Places [the digit] n [appears|be placed]
        in House kind=column is=every
    """,
    "index-too": """
    the same (applies to|be true (of|in|for)) Indexed (with|for|regarding|and) [the digits] Ms
        [respectively] [and Indexed and the digit Ms] about=index
    Indexed have the same rule for the [digits] Ms [respectively] about=index
    Indexed (operates|works) the same way for the [digit] Ms [and Indexed for the digit Ms]
        about=index
    """,
    "all-shown": "(all|each) AllMarks (be|have been) shown [but may be hidden in the fog]",
    "not-all-shown": """
    not (all|each) (AllMarks|[possible] xv [pairs] noun=x noun=v) (be|have been|may be)
        [necessarily] shown
    [there be] no negative constraint [applies|for AllMarks]
    AllMarks not be [necessarily] all shown
    (other pairs of (digits|cells)|(cells|digits) without a dot [between them]) (may|may or not)
        [still] ((be|have) consecutive [digits] [or (have|be in) a Ratio ratio]|sum to (5 or 10|10
        or 5|10|5))
    """,
    "example": """
    [ForExample] Cells = Cells {= Cells} about=region-sum
    [ForExample] if @cell (be|was|have) #n [then] @cell (be|would be|have) #n about=index
    ForExample #n in @cell (means|would show) [that] @cell (be|have) #n about=index
    """,
    "sample": """
    (ForExample|such as) Sample {or Sample} | Sample be a valid (arrangement|sequence|fill|line)
    """,
    "magic": """
    ((the centre [%box] box [of the (grid|puzzle)]) n=5|box #n) [Painted] (be|form) a magic square
        [Lines]
    """,
    "aside": """
    (different [blue] lines may have different [region|segment|sum] (sums|digits) [for their
        segments] |([the|this] [segment] sum|n) may (be different|differ|vary) (for|in|between)
        [different|each] lines) about=region-sum
    ([2 digit|multi digit] [digits in] Pill|2 digit (digits|sums)) [be] Reading about=arrow
    (these|such) (groups [of cells]|segments) not overlap [[and] each cell be part of exactly 1
        (group|segment)] about=sum-line
    for example if there be #n in (any|a) circle then there be #n #n in circles about=count
    digits may repeat [freely] [in [grey] lines and [even]] in [such] (sums|segments) IfAllowed
        about=sum-line
    ForExample if (there be #n in the top left cell of box #m|the top left cell of box #m be #n)
        [then] (there not be #n|#n not appear) in [any other] the top left cell of any other [%box]
        box about=disjoint
    ([small] (dot|spot|circle) (marks|shows) the centre [cell] of (its|each|the) [zipper]
        line|centres of [zipper] lines be marked by [small] (dots|spots|circles)) about=zipper
    """,
    "margin": "the outer (ring|cells) be [only|just] for notes",
    "none": """
    Fog | (no (guessing|guesswork) be|(guessing|guesswork) not be)
        (required|necessary|needed|expected) [to solve (the|this) puzzle|of course]
    have fun | enjoy [the puzzle] | good luck | happy solving | (thanks|thank you) [for playing]
    that it | (hello|hi) | no (other|extra|additional|special) (rules|constraints) [apply]
    [the] different colours not mean anything | each line have a (unique|distinct|different) colour
    (arrows|lines) be different colours (purely|just|only) (for clarity|to
        (clarify|distinguish|show) (them|which (arrow|line) be which [when they cross]))
    no guessing | your task be to remove the fog by placing correct digits [Here]
    """,
}

_ORDINARY = {
    "Usual": "(normal|standard|classic|classical|usual|regular|ordinary|basic|traditional)",
    "Span": "[from] #low (to|through|thru) #high",
    "Range": "[(all|each|1 each) [of]|set of] [digits] Span | (each|all) [of] digits",
    "Once": "[[each] Exactly once [each|only|and only once] | (without|with no) [any] repeats]",
    "Unit": """
    rows house=row | columns house=column | 3x3 (square|grid) house=box box=3x3
    {marked|outlined|bold|rectangular|irregular|#high cell} [%box] (box|region) house=box [indicated
        by thick borders]
    """,
    "Units": "[each [of [9]]|all] Unit {[and] [in] [each|all] Unit} [(in|of) the grid]",
    "AnyUnit": "in [any|each|the same] Unit {[and|or] [any|each|the same] Unit}",
    "Grid": "[%grid] grid | [each|all] [empty] (cell|square)",
    "Filling": "Range | digits",
    "Ordinary": """
    [all] ([Usual] irregular [%grid] sudoku rules|Usual [%grid] (sudoku rules|rules of
        sudoku|sudoku|rules)|sudoku rules) [apply] [(using|with) Range] house=row house=column
        house=box is=usual
    place Range Once in Units Once | place Range [in Grid] so that they not repeat AnyUnit
    place Filling in Grid [without repeating AnyUnit]
    (fill [in]|complete) Grid [with Filling] | fill Units with Range Once
    Units contain Range Once | Range [each] (appear|be placed) Once in Units Once
    in Units Range appear Once
    (digits|they|which) not (repeat|be repeated) AnyUnit | no digit [may] (repeat|be repeated)
        AnyUnit
    (with no|without|no) repeats AnyUnit
    """,
}

_FOG = {
    "Mist": "[some [of]|any|parts of|more] [dynamic|grey|dense|thick|nearby] fog [of war]",
    "Lift": "(clear|lift|remove|reveal|dispel|uncover) [away]",
    "Perhaps": "[may|possibly|potentially|maybe|perhaps|often|sometimes|may or not]",
    "Where": """
    (in|from|around|under|underneath) ((that|its|their|those|this) [own] (cell|digit)|it|them
        |[all|that digit|their|its] (surrounding|adjacent|nearby) [3x3] (cells|area)|Elsewhere)
    Elsewhere | (somewhere|elsewhere) | in the (grid|puzzle)
    """,
    "Elsewhere": "[some] other [cells|(parts|areas) of the (grid|puzzle)] [too|as well]",
    "Fog": """
    ([(some|most|part|parts) of] the (grid|puzzle)|[some] (cells|clues)) be
        [partially|partly|mostly|initially|completely] (covered|hidden|obscured|shrouded)
        (in|by|with) Mist
    the fog Lift {Where} when a [correct] digit be placed [correctly]
    Mist (covers|be covering|appears in) [(some|most|part) of] the grid
    ([correctly] placing [correct] digits [correctly]|placing in correct digits|correct digits) [in
        (the grid|cells)] Perhaps Lift (Mist|clues) {[and] Perhaps [Lift Mist] Where} [[and|to]
        Perhaps (reveal|revealing) [more|new|other|further|additional] clues]
    """,
}

_CLAUSES = {
    "ForExample": "(eg|for example|for instance)",
    "Neighbours": """
    [all [of]|any|each [of]] [its|their] [4] [digits in [any]] (orthogonally (adjacent|surrounding)
        [(white|unshaded|non Hue) is=unshaded] (cells|digits|neighbours)|orthogonal [non fortress
        is=unshaded] neighbours)
    any white cell it borders is=unshaded
    """,
    "Labelled": "the digit [shown|placed] in (it|the dot|the circle) is=labelled",
    "Meet": """
    branch|bend|cross|overlap|share cells [with [each] other [zipper] [lines|arrows|cages]]
    """,
    "Banned": """
    (be|have) consecutive [digits] kind=difference n=1
    [have digits [That]] sum to #n {[or] [to] #n} kind=sum
    (be in|have) (Ratio ratio|ratio of Ratio) kind=ratio
    """,
    "Orthogonal": """
    [any] [(digits|cells) in] [2] orthogonally (adjacent|connected) (cells|digits|pair of digits)
        [ie those sharing an edge]
    [digits in] adjacent (cells|digits) is=loose | [2] cells (sharing|That share) an (edge|border) |
        orthogonal neighbours | domino
    """,
    "Spotted": "[which be] marked (by|with) a [small] (spot|dot|circle)",
    "Equidistant": """
    [any] [2|pairs of] Digits [That be] [at] (an equal distance|the same distance|equidistant)
        (from|to) the [circled] centre [cell] of Line [Spotted]
    in Line [any] [2|pairs of] Digits [That be] [at] (an equal distance|the same
        distance|equidistant) (from|to) [its|their] centre [cell] [of the line] [Spotted]
    """,
    "All": """
    ([each] Digits|the (string|sequence) of digits) [shown] in Holder | [all] Holder
    (in|for) Holder [Digits [in Its line]|they]
    [each] (digits in cells|cells) [marked|That be marked] (with|by) Mark [in (it|them)]
    [these|those|such|their] (digits is=bare|they|it|which is=which)
    """,
    "Two": """
    [any|each] [2|pairs of] [[orthogonally] adjacent] (Digits|those [in cells]|digits in [2]
        [adjacent] cells)
    """,
    "Joiner": "[each] (Dot|Letter)",
    "Pair": """
    Two [That be] (joined (by|with)|in|[in] either side of|across|surrounding|touching|That
        share|sharing) Joiner
    Two (with|That have) Joiner between [them] | (if|where|when) Two be joined by Joiner [then]
        [they]
    Joiner [join|show [that]|between [2] [adjacent] (cells|digits) (show|means) [that]|be between]
        [[its|those] [2|pairs of|domino of] [adjacent] Digits [in those cells|with digits]
        [That]|they]
    by Joiner | Line join [Digits] is=joined
    [any|each] [2] [pairs of] Successive in Holder | in Holder [any|each] [2|pair of] Successive |
        Successive
    [any] [2] Digits [That be] [directly] joined (by|in) Line is=joined | [any] [2] (cells|digits)
        adjacent in Line
    if 2 (digits|cells) be adjacent in Line [then] [they]
    """,
    "Successive": """
    [directly] adjacent [or adjacent] Digits | digits in adjacent cells | neighbours
    digits (next|adjacent) to each other
    """,
    "Title": """
    Genre [lines] [Colour [line]|Initials] noun=line | Colour [Genre] line noun=line
    [slow name=slow] thermometer [Colour] noun=thermometer
    (killer [cage] is=killer|cage) noun=cage | arrow noun=arrow | [Colour] kropki [Colour]
        [dots|pairs] noun=dot
    [Colour] dots noun=dot | (x|v|xv|x or v) [pairs|clues|sums] noun=x | [kropki] (difference|ratio)
        [kropki] [pairs|dots] [Colour] noun=dot
    little killer [clues] about=little-killer | sandwich [sums|clues] about=sandwich
    x sums about=x-sum | (quadruples|quads) [circles] about=quadruple | counting circles about=count
    circles noun=circle | (fortress|maximum) [cells] about=maximum | numbered rooms
        about=numbered-room
    [159] (indexing|index) about=index | inequality [signs] about=greater
    skyscrapers about=skyscraper | anti diagonal about=three-digits | clones about=clone
    non consecutive about=no-neighbours | disjoint [groups|sets] about=disjoint
    diagonal noun=diagonal | [global] entropy about=entropic-squares
    (odd about=odd|even about=even) [circles|squares|cells|digits] | (odd [or|and] even|even
        [or|and] odd) [cells|digits] about=parity
    [dynamic] fog [of war]
    """,
    "Heading": """
    Title [sudoku] [rules|clues|constraint] fact=heading | ([sudoku] rules|sudoku|constraints|note)
        fact=none
    anti (knight piece=knight|king piece=king) fact=move | (none|Usual) fact=ordinary
    """,
    "Claim": """
    [All] OfDigits | Pair [have [2] digits [That]] OfPairs scope=pair | Whole | Ordinary
        fact=ordinary
    Usual (Genre [lines] noun=line|kropki [dots] noun=dot|xv noun=x|little killer
        about=little-killer|sandwich about=sandwich) [sudoku] rules apply fact=heading
    [Usual] anti (knight piece=knight|king piece=king) [sudoku] (rules|constraint) (apply|applies)
        fact=move
    """,
    "Clause": """
    [additionally|in addition|and|furthermore|moreover|finally|ie|rules|note [that]|Here|as usual]
        Claim
    """,
    "Later": """
    [and|so [that]|such that|ie|that be|while|but|meaning [that]] Claim
    [ie|that be|and] [they] Again is=again
    """,
}

# A later clause starts after punctuation, or with one of these words.
OPENERS = "and so such ie eg for that which while but meaning with without in"


def _any_of(phrasings: dict[str, str]) -> str:
    return "|".join(f"({lines.strip()}) fact={fact}" for fact, lines in phrasings.items())


PARTS = _SHAPES | _WORDS | _ORDINARY | _FOG | _CLAUSES
PARTS["Again"] = _any_of({fact: _OF_PAIRS[fact] for fact in ("difference", "ratio", "gap")})
PARTS |= {"OfDigits": _any_of(_OF_DIGITS), "OfPairs": _any_of(_OF_PAIRS), "Whole": _any_of(_WHOLE)}
