"""The phrasings that are understood, one to a line, under the name of a part or a fact.

    word        itself, its plural or a synonym (`words.py`); "a", "the" and "must" are skipped
    Name        one of the lines of that part
    (x|y)       one of them; [x|y] one or none; {x|y} any number
    #n @c %s    a number, a cell such as r1c2, or a shape such as 3x3, noted under that key
    key=value   matches nothing, and is noted

A clause notes a `fact`, which `meanings.py` turns into rules, and the `noun`, `colour` and `name`
of what it speaks of. With none of these, it speaks of the same as the clause before. `about` is
a fact that some other clause must state, and `is` notes a detail.
"""

import re

_COLOURS = """
    red orange peach yellow gold green teal mint turquoise cyan blue purple violet lavender pink
    magenta grey black white
"""


def _parts(text: str) -> dict[str, str]:
    """Each starts at the margin, with its name and a colon."""
    return dict(re.findall(r"(?m)^([\w-]+): (.*(?:\n .*)*)", text))


_SHAPES = _parts("""
Colour: [(light|pale) is=light|dark is=dark|bright] (Hue|golden colour=gold|mint green
        colour=mint|lime [green] colour=green) [coloured|colour]
Painted: [shown|shaded] in Colour
Here: in [this] (grid|puzzle) | (to|for) this puzzle
Initials: gw|dw|rs|rsl|rb|ren|ent|mod|pal|zip|nab|r|e|p|z|n
Genre: german whisper name=german | dutch whisper name=dutch | whisper name=gap
    renban name=renban | nabner name=nabner | (palindrome|palindromic) name=palindrome
    (region|equal|box) sum name=region-sum | zipper name=zipper | 10 name=ten
    (entropic|entropy) name=entropic | [3] (modular|modulo) name=modular | parity name=alternate
    between name=between | double arrow name=double-arrow
    same difference name=same-difference
Line: [shown] [Size] [Colour|coloured] [Genre [Colour]] [Initials] line noun=line [Genre|Colour]
        [Painted|of any colour] [without (bulbs|circles)] [Here]
    [shown] [Colour] Genre noun=line [Painted]
Cage: [shown] [(dotted|dashed) [line]] [[Usual] killer is=killer] cage noun=cage [Here|shown
        (by|with) (dotted|dashed) lines]
Thermometer: [shown] [Size] [Colour] [slow name=slow] thermometer noun=thermometer [shape|line]
        [Colour] [Here]
Arrow: [Size] [Colour] arrow noun=arrow [line|path|shaft] [Here]
Diagonal: [(either|both|each) [of] [2] is=both|(2|(negative|positive) (or|and) (positive|negative))
        is=both] {shown is=shown|Colour|main|long|9 cell} [positive slope=rising|negative
        slope=falling] diagonal noun=diagonal [line] [([each] Painted|shown (with|by) a [thin]
        Colour line) is=shown]
Shading: [#count] (Colour [shaded]|shaded [Colour]|coloured|highlighted) [fortress] cell
        noun=shading is=cells | cells shaded Colour noun=shading
    (Colour [shaded]|shaded [Colour]|coloured|highlighted) [extra] [%area] [window]
        (region|area|box|shape|window) noun=shading is=regions
Mark: [opaque|filled|shaded|solid|filled in] [Size] [Colour] [opaque|filled|shaded]
        [quadruple|quad|corner] (circle noun=circle|square noun=square) [without (lines|arrows)]
        [Here]
    circled cell noun=circle
Dot: [Size] [Colour] [kropki] (dot|circle) [without digits [in them]] noun=dot | Colour kropki
        noun=dot
Letter: (x noun=x|v noun=v) [clue|symbol|sign|pair]
Holder: [Each] [individual|single|same] (Line|Cage|Thermometer|Arrow|Shading|Mark) | [any] Diagonal
    [each|any] Line (between|connecting|with|separated by) [2] [filled|grey] (circles|circled cells)
        shape=link
    (that|this|these|those|such) is=that (Line|Cage|Thermometer|Arrow|Diagonal)
Unarrowed: [unarrowed|non arrow] Outside [without arrows] | (clue|digit) without an arrow [outside
        the grid]
Arrowed: [arrowed|arrow|little killer] Outside [with arrows] | (clue|digit) with an arrow [outside
        the grid]
    ([numbered] arrows|arrows with digits) outside the grid
Outside: [each|any] [Colour] (clue|digit) [shown|placed] (outside [of] [the grid]|at the edge of the
        grid) | (outside|external) (clue|digit)
Size: (thick|thicker|wide|thin|thinner|small|little|large|big) is=sized
Each: each [of] | any | [(each|all) of] (2 shapes=2|3 shapes=3|4 shapes=4|5 shapes=5|6 shapes=6|7
        shapes=7|8 shapes=8|9 shapes=9)
""")

_WORDS = _parts("""
Digits: [all [of]] (digit|cell|cell digit|digit (in|of) (cell|digit)) [placed|That (appear|lie|be
        [placed])|appearing|lying|located]
Its: [its|their|that|this|each|the same]
That: (that|which)
Shows: (show [you]|be|equal|be equal to|represent|match|be the same as)
SumsTo: [all] sum [together] [to [give|make]] [exactly] [a sum of] | have a sum (of|equal to) |
        equal in sum
Same: (the same|equal) ([digit] sum [sum|digit]|digit sum) [n] [Deduced]
Exactly: [exactly|only|just]
IfAllowed: [freely] [(if|where|when|as) [otherwise] (allowed|permitted) [by OtherRules]]
    (if|where|when|as long as|provided) (OtherRules (allow|permit) [it|them|this]|they (follow|obey)
        OtherRules) | subject to OtherRules | unless (prohibited|forbidden|prevented) by OtherRules
OtherRules: [other] [normal] [sudoku] (rule|constraint) [of sudoku] | [normal] sudoku
IfShown: (if|where|when) [1 be|it be] (shown|appearing|available|visible) | if (any|there be 1)
Corner: (in|at) [its|their|the cage] ([top] left [hand] [most] [corner|cell]|[top] corner |left top
        (corner|cell)|[top left corner of] leftmost cell (of|in) [its] top row) [of Its [respective]
        cage]
Total: [its|their|that] [shown] [small|little] [cage|corner|clue] (digit|clue|sum) [[That be]
        shown|placed|printed] [IfShown] [Corner|in Its cage] [IfShown]
Bulb: [the round|its|their] ((bulb|circle|circled|rounded) [end]|round end) | the end with the bulb
FromBulb: [in digit] ((starting|beginning|reading) (from|at)|[as (they|you) (move|go|get
        further)|moving|going] [away] from|starting with the lowest digit (in|at)) Bulb
        [(to|towards) [each|its|their] (tip [end]|[other|flat] end)] [(of|in) [each] Thermometer]
        [not necessarily consecutively]
Slowly: [may] [either] (increase or (stay|remain) the same|(stay|remain) the same or [they]
        increase)
    not decrease
Circle: [its|their|that] [arrow] [attached|connected|corresponding|adjacent|associated|respective]
        [grey|white|empty] (circle [cell]|circled cell|bulb|Pill|circle or [[2 digit] digit in]
        Pill|Pill or circle) [(of|attached to|connected to|at the (base|start|beginning|end) of)
        [that|its|this|the same] arrow|at its (base|start|end)|(it|the arrow) (starts|emerges|comes)
        from|from which (it|the arrow) (emerges|starts|originates|extends)] [[which [be 2 digit
        digit]] Reading [or circle]]
Pill: (pill|oval) is=pill
Reading: read [from] (left to right [(or|and) [from] Down]|Down [(or|and) [from] left to right])
Down: top to bottom|downwards
Ends: [its|their|those|that line|the line] [2] [attached|connected|associated|Colour] [end|empty]
        (circles|circled cells) [(at|in) (Its [line|2] (ends|endpoints)|(either|both) end) [of Its
        line]|(connected|attached) to the line]
    [its|their|that line|the line] circled (ends|endpoints) [of Its line]
AnyOrder: [but|and|which|that] [they|these digits] [[may] (be|appear)] [placed|arranged] in
        (any|some|no particular|arbitrary|random) order [along the line]
    [but|which|that|where|though] [the digits|they] not [be] necessarily [appear|arranged] in
        [consecutive|increasing] (order|sequence)
Unrepeated: (non repeating|distinct|different|unique)
Unrepeating: (without [any]|with no|no) repeats [digits]
Run: [non repeating] [and] consecutive [[and] non repeating] Set [of [Unrepeated] digits]
    [non repeating] Set of [Unrepeated] [and] consecutive [[and] Unrepeated] digits [That not
        repeat]
Ratio: 1 to #n|#n to 1
Doubled: one [digit|cell|of (them|which|[the|those|these] [2] (cells|digits))] [be|being|that be]
        [equal to] [exactly] (double|2 times|half) [the digit (of|in)|that of|of|as (large|big) as]
        the other [digit|cell|1] n=2
AtLeast: (at least|[at] a minimum [of]|no less than|(greater|more) than or equal to) #n | #n or
        (more|greater)
Box: [different] [%box] (box|region) [region]
Visited: [that] (it|they|[that] line) ((pass|go|travel|run) through|visit|enter|be in|appear
        in|cross|occupies)
    through which (it|the line) passes
Borders: [the %box] (box|region) (borders|boundaries|edges) | (borders|boundaries) of [%box]
        (boxes|regions)
Cut: (divide|divided|split|cut|break|partition) [Each] Line
Segments: [separate|2 or more] [line] (segments|sections|parts|pieces)
EachThree: (Three [(in|of) Holder]|in Holder Three [in Its line]) (have|include|consist
        of|comprise|be) [exactly]
    (in|for) Three in Holder [there be]
Three: [each|any] [[connected] (Set|segment) of] (3
        [adjacent|consecutive|connected|contiguous]|adjacent 3) (digits|cells)
    (each|any) 3 cell (Set|segment)
One: [1] [digit|cell] [[be] (from|of) [the set|the groups]]
Low: 1 2 [or|and] 3|123|1 to 3
Middle: 4 5 [or|and] 6|456|4 to 6
High: 7 8 [or|and] 9|789|7 to 9
FromEach: [[at least] [1] [digit] [each] (from|of) each [of] [the following|these] [3] [modulo
        3|modular|entropy|entropic] (sets|groups|residue class modulo 3) [ie]|(complete set of
        residues|all different remainders) modulo 3 ie|1 each of [the following groups]]
Bands: [1] (low|small) [digit] Low [digit] [1] (middle|medium|mid) [digit] Middle [digit] [and] [1]
        (high|large) [digit] High [digit]
    [1] (low|small) [1] (middle|medium|mid) [and] [1] (high|large) digit Low Middle [and] High
    FromEach One Low One Middle [and] One High
Residues: FromEach One (1 4 7|147) One (2 5 8|258) [and] One (3 6 9|369)
BothWays: [both] (forwards (and|or|as) backwards|backwards (and|or|as) forwards)
    (in|from) (both|either|each) (direction|end|side) [(in|of) Its line] | (both|either|each) way
Around: [at least once [each]|somewhere] (in|among) [[at least] 1 of] [its] ([4] surrounding [4]
        cells |surrounding 2x2 [cell] (area|cells)|2x2 (area|cells) surrounding (it|Its circle)|[4]
        cells (touching|surrounding|adjacent to|That (touch|surround)|connected to) [by] (it|Its
        circle) |[4] cells [that] (they|it|the clue|the circle) touch|[4] adjacent cells) [at least
        once] [in (any|some) order]
House: [that|its|their|the] [corresponding|respective|shown] (row [or column]|column [or row])
Crusts: [strictly] between the [digits] #low and the [digit] #high
Slant: (shown|corresponding|that) diagonal | [diagonal in] (shown direction|direction of the arrow)
    diagonal (it shows|(shown|pointed (to|at)) [by [its] arrow]|[that] [it|they|the arrow] points
        (to|at|along))
ThatWay: (from|in) (that|shown|its|corresponding) (direction|side) | [starting] (from|in) the
        ((direction|side|position) of the clue|clue (direction|side))
    (in|of|for) House
FirstDigit: first [seen|such] (digit|of (those|these) digits) [seen|encountered] {ThatWay}
    digit [placed] [in the cell] (next|nearest|closest|adjacent) to the clue
    digit [placed] in the (first|closest|nearest) cell [to the clue] {ThatWay}
Towers: skyscrapers|buildings
Looking: [[when] (looking|as seen|seen)] (ThatWay|across House|from that vantage point)
Indexed: (columns kind=column|rows kind=row) #n {[and] #n} | (first n=1|fifth n=5|ninth n=9) Lane
Ms: #m {[and|or] #m}
Places: (show|index [ie give]) (Lane (in which|where)|in which Lane|[Lane] (position|location)
        of|Lane of)
Lane: column kind=column | row kind=row
Piece: [single|1] [chess] (knight piece=knight|king piece=king) [[move] or [single] [chess] (knight
        piece=knight|king piece=king)] move [[as] in chess]
Apart: [That be] (Piece (apart|away) [from each other|from 1 another] [[as] in chess]|separated by
        [either] Piece|within Piece [of each other])
Differ: not (have|share|be) (the same|equal) [digit] | (be|have) Unrepeated [digits] | not
        (repeat|match) | differ | not have a repeated digit
Position: (in|at|with) the same [relative] (position|place|location) (in|of) [any] [2]
        [different|multiple|their [respective]|each] [%box] boxes
Marks: [possible|such|valid|potential] (Colour (and|or) Colour is=many [kropki] dots
        noun=dot|Dot|Letter|kropki noun=dot|xv [clue|pair] noun=x noun=v is=many)
AllMarks: Marks {[and|or] Marks is=many}
Lines: [ie|where|meaning [that]|in which|with] (each|all|its) [3 cell] row [or] column (and|or) [3
        cell] [main|both] diagonal [(in|of) [that|this] [%box] (box|square)] Tally
Sample: #n {[to|and] #n} n=end
Cells: @cell {+ @cell} cell=end
Tally: [all|each] (have Same|sum to (Same|(the same|equal) digit [n] [Deduced]))
Deduced: [which|that] [[be] to] be (determined|deduced|discovered|found) [by (the solver|you)]
Set: [unbroken] (set|sequence|string|group|run|series|range)
NoEffect: [and] (not affect|have no (effect|impact|bearing) on) the (puzzle|solution|logic)
Anywhere: regardless of [their] position [in the line] | anywhere in [that|the same] line
Beside: (from|with|to) [its|their] (neighbours|adjacent (digits|cells)) [in Its line]
Holds: be [all]|[all] have [only]|show [a cell with]|represent|[may|could] only (have|be)
Bulbed: ([[each] [2 digit|3 digit] digit [Reading] in] Circle|[each] circled digit) noun=arrow
Shaft: Digits in [each] Its [attached|connected|corresponding|circle] arrow [line|shaft] [(pointing
        out of|attached to|from) (it|that circle)]
Contents: (its|their) digits | Digits ((it|they) have|in (it|them|Its cage))
Equal: Segments ((with|of) Same|(That|each of which|with digits That|(with|where|and) [the digits
        in] each segment) Tally) [of digits [in them]]
    equal sum Segments | sums of equal value
""")

# What may be said of all the digits on a shape.
_OF_DIGITS = _parts("""
distinct: not (repeat|be repeated) [in Holder {(or|nor|and) [in] Holder is=many}]
    (not (have|include) [any]|have no|with no|without [any]) repeat [digits]
    not appear (more than once|twice) [in Holder]
full: [each] (have|include|form [an extra region with]) Range Once [in any order]
repeats: may (repeat|be repeated) [in Holder {(or|and) [in] Holder is=many}] IfAllowed
    may (have|include) repeat [digits] IfAllowed | in which digits may repeat IfAllowed
    repeats be (allowed|permitted) [in Holder] IfAllowed
total: [IfShown|with (clue|sum)] [have digits That] SumsTo (Total|Total outside the grid|the digit
        by the arrow|[IfShown] shown|[top left] corner [of Its cage])
    [sometimes|may] (show|have) (its|their) sum [Corner] [IfShown] | show the sum of Contents
        [Corner]
    (its|their) sum [may] be shown [Corner] [IfShown] | have the shown sum
same-total: [have digits That] Tally [of digits]
fixed-total: [have digits That] SumsTo #n
rise: [strictly] increase [strictly] [not necessarily consecutively] [in Thermometer] FromBulb
    (be [placed|arranged] [in] [strictly] increasing [order]|(form|have) [strictly] increasing
        (sequence|digits)|get higher) FromBulb
    increase in [Colour] line noun=thermometer FromBulb | be [Usual] thermometers
monotone: [strictly] (increase|be [strictly] increasing) (from 1 end [of the line] to the other|in 1
        direction or the other)
three-digits: [only] have [only|just|exactly|at most] 3 (different|distinct) digits
clone: be [exact] clones [of each other] | have the same digits in the same [relative]
        (positions|places)
decoration: be [just|only|purely|merely] (for
        decoration|decoration|decorative|cosmetic|aesthetic|for (aesthetic|decorative|cosmetic)
        (purposes|reasons)) [only] [NoEffect] | NoEffect
layout: be straight [lines] [with no bends] | (go straight where they cross|not turn at
        intersections)
    not Meet {[or|and|nor] [not] Meet} [each other|in any way] [Here] | [may] [only] move [only]
        orthogonally [between adjacent cells]
slow: Slowly [in each step] FromBulb [but not decrease]
arrow: SumsTo ([shown] [2 digit|3 digit] (digit|sum) [shown|placed] [Reading] in Circle|circled
        (digit|sum))
    SumsTo [the one in] Circle [separately]
renban: [each] [together|may be arranged to] (form|have|be|make [up]|create|consist of|comprise) Run
        [Unrepeating] [AnyOrder]
    (be|have) [Unrepeated [and]] consecutive [[and] Unrepeated] [digits] [Unrepeating] AnyOrder
    be consecutive and (not repeat|have no repeats|Unrepeated) [AnyOrder]
nabner: (form|have|be) (non repeating Set of digits|Set of Unrepeated digits) (and|where|in which)
        no [2] digits [anywhere] [in [such|that|the same] line] [may] be consecutive [Anywhere]
    not (repeat or be consecutive|be consecutive or repeat|have (consecutive or repeat|repeat or
        consecutive) digits) (with any other digit in Its line|[Anywhere] is=unpaired)
palindrome: [that|(in which|where) the digits [in the line]|its digits] (read|be) the same [when
        read] BothWays
    form a (palindrome|palindromic sequence) | have the same sequence of digits BothWays
between: [strictly] (be|lie|fall|have digits [That (be|lie)]) [numerically] [strictly] [in digit]
        [in] between [[those|[the 2] digits [of the digits] [placed]] (in|of|at)] (Ends|[its|either]
        ends [of Its line]) [numerically] shape=link
    be [strictly] (higher than 1 circle and lower|lower than 1 circle and higher) than the other
        shape=link
    (be|lie) [strictly] between the circled digits [at Its [line] ends] [numerically] shape=link
double-arrow: SumsTo the (sum of|same (sum|digit) as [the sum of]) [the digits in] Ends shape=link
gap: ((differ [in digit] by|have a difference of) AtLeast|have a minimum difference of #n)
        is=unpaired
    (differ [in digit]|have a difference) ((by|of) AtLeast Beside|Beside (by|of) AtLeast) scope=pair
region-sum: Tally (in|for) each [of the] Box [Visited] | Tally each time (it|the line) enters [and
        exits] a [new] Box [Here] is=visits
    be (divided|split|broken|cut) (by Borders into Equal|into Equal by Borders) is=visits
sum-line: (consist of|[may] be (divided|split|broken) into) [1 or more|numerous] {contiguous|non
        overlapping} (groups|segments|strings) [of [contiguous|consecutive|adjacent] (cells|digits)]
        (each of which|That [each]|each) SumsTo [exactly] #n
    [may] be (divided|split|broken) into [1 or more] Segments [of contiguous cells] where the digits
        in each segment SumsTo #n
alternate: alternate ([in] parity [odd or even]|[between] (odd (and|or) even|even (and|or) odd)
        [digits])
odd: Holds odd [digit]
even: Holds even [digit]
quadruple: [each|all] (appear|be [all] [placed|present]) Around shape=quadruple
count: (Shows|say|count) [exactly] (how many times|how often|the [sum] digit of times) [that]
        ((that|this) [same] digit|it) appears in [all] Mark [[anywhere] in the (grid|puzzle)]
    (Shows|say|count) [exactly] (how many|the [sum] digit of) Mark (have|with|That have) (that|this)
        [same] digit [Here]
maximum: be higher than Neighbours
minimum: be lower than Neighbours
named: be [all] (Genre [line]|slow name=slow thermometers)
aside: [may (be|appear) [placed|arranged]] in any order about=renban
    [each] (digit|cell) [Here] represent [the height of] Towers [(with|whose|of) height
        (corresponding to|equal to|be) its digit|of that height] about=skyscraper
    (taller|higher) (Towers|digits) (block|hide|obscure) [the view of] (lower|shorter)
        (Towers|digits|ones) [from view|behind them] about=skyscraper
prime: Holds prime [digit]
different-totals: [each|all] (have Unrepeated sums|sum to Unrepeated (sums|digits))
prime-total: SumsTo a prime [digit] | have a prime sum
average: average [exactly] to the digit in Circle
product: multiply [together] to [show|make] the digit in Circle
magic-square: [each] (be|form) a [%area] magic square [Lines]
""")

# What may be said of two digits that are joined by a mark, or follow each other on a line.
_OF_PAIRS = _parts("""
difference: [be|have|with|form] [2|pairs of] consecutive [pair of] [digits|pair] [(with|to) each
        other|in digit] n=1
    [be] [exactly] #n [digit] apart
    (differ [in digit] by|[have|with] a [digit] difference of) [exactly] #n
    (differ by|have a difference (of|equal to)) Labelled | have the difference shown is=labelled
ratio: [have|with|[be] in] (Ratio (ratio|relationship) [with each other|between its digits]|ratio
        [of] Ratio|ratio of [exactly] #n)
    [have|with|where|such that|meaning] Doubled
    have a ratio of Labelled
either: [be|have|with] [either] consecutive [digits] [and [or]] or [be|have] [in] (1 to 2 ratio|2 to
        1 ratio|ratio [of] (1 to 2|2 to 1)) [or both]
least-sum: [That] sum to AtLeast
equal: [be|have|with] (the same|equal) [digits]
sum: [That|whose digits] SumsTo #n | with a sum of #n
    sum to Labelled
gap: (differ [in digit] by|(have|with) [absolute] difference [of|That be]) AtLeast | differ at least
        by #n
    have a minimum difference of #n | be (AtLeast apart|at least #n away from each other)
alternate: differ in parity | (have [both]|consist of|be 1) [1] (odd [digit] and [1] even|even
        [digit] and [1] odd) [digit]
    (have|be of) (different|opposite|alternating) [odd or even] parity [odd or even|even or odd]
        [[ie] 1 [of them] be (odd and the other [be] even|even and the other [be] odd)]
    alternate ([in] parity [odd or even]|[between] (odd (and|or) even|even (and|or) odd) [parity])
near: (differ [in digit] by|have a difference of) ((at most|no more than) #n|#n or less)
multiple: [have|with|where|such that] one [digit|of them] be (a multiple of|divisible by) the other
same-difference: [all] (have the same difference|differ by the same (amount|digit))
prime-sum: [That] SumsTo a prime [digit]
""")

# Clauses that are complete in themselves.
_WHOLE = _parts("""
distinct: (no digit [may] (repeat|be repeated)|[there [may] be] no repeat [digits] [be
        (allowed|permitted)]|repeat [digits] not be (allowed|permitted)) in Holder
    ([all] digits in Holder|in Holder [all] digits) [all] be [all] Unrepeated | in Holder there be
        no repeat [digits]
    (all|each) (Mark have Unrepeated digits|circled digits be Unrepeated noun=circle)
    no digit [may] appear (more than once|twice) in Holder
total: some Cage show (its|their) sum | [each] Cage have Unrepeated digits That SumsTo Total
        fact=distinct
    (the sum of Digits (in|of) [each] Cage|Cage sums) [IfShown] (Shows|SumsTo|be shown by)
        (Total|shown [Corner])
    [in Cage|IfShown] [small] (digit|clue) (Corner|in Cage) [IfShown] noun=cage Shows the sum of
        (Contents|Its cage) [IfShown]
    (if|where|when) (Cage have a [small] (digit|clue|sum)|Cage (sum|clue) be shown) [Corner] [then]
        (Digits in Its cage|its digits) SumsTo (it|that (digit|sum|clue))
    if a (digit|clue|sum) be shown [Corner] (that be the sum of Cage|[the] digits in Cage sum to
        (it|that (digit|sum)))
    [Usual] killer [cage] [sudoku] rules apply noun=cage is=killer
rise: FromBulb Digits in [each] Thermometer [strictly] increase
    [Usual] thermometer [sudoku] rules apply noun=thermometer
slow: FromBulb Digits in [each] Thermometer Slowly
    [Usual] slow thermometer [sudoku] rules apply noun=thermometer
arrow: [each] Bulbed (Shows|have) the sum of Shaft
    the sum of Digits in [each|the (path|shaft) of] Arrow (Shows|be (shown|placed) (in|by)) [the
        digit in] Circle
    [Usual] arrow [sudoku] rules apply noun=arrow
renban: in Line there be Run [AnyOrder] | Run [AnyOrder] appears in Line
nabner: no (2|pair of) digits [appearing] [anywhere] in Line [may] be ((equal|the same) or
        consecutive|consecutive or (equal|the same)) [Anywhere]
apart: no (2|pair of) digits [appearing] [anywhere] in Line [may] be consecutive [Anywhere]
ratio: (in Two joined by Dot Doubled|Doubled in Two joined by Dot|1 of Two joined by Dot be double
        the other n=2) scope=pair
gap: [any] [2] consecutive digits in Line (differ by|have a difference of) AtLeast scope=pair
    (the difference between [any] [2] Successive in Line|in Line the difference between [any] [2]
        Successive) be AtLeast scope=pair
sum: (by Letter [to] #n|the sum of Two joined by Joiner (be|equal) #n) scope=pair
difference: (Dot (joining|between) 2 cells|digit in Dot|circled digit between 2 cells noun=dot)
        Shows the difference between the [2|adjacent] (digits|cells|pair of digits) is=labelled
corner-sum: (circled clue [Here] noun=circle|digits in Mark) Shows the sum of [the digits in] the (4
        surrounding cells|4 cells (surrounding|touching|covered by) (it|Its [corresponding] circle))
        shape=quadruple
letters: Two joined by (x or v sum to 10 or 5|v or x sum to 5 or 10) respectively noun=x noun=v
        is=many
    Two joined by (x or v|v or x) sum to (10 x or 5 v|5 v or 10 x) noun=x noun=v is=many
    x or v join cells That sum to 10 x or 5 v noun=x noun=v is=many
double-arrow: the sum of the digits in Holder Shows the sum of the digits in Ends shape=link
region-sum: Borders Cut into Equal is=visits
    ([in Holder] each [line] segment [of Its line]|each segment of Colour line noun=line) in [each]
        Box Tally is=visits
    [in Holder] (the sum of [the] [cell] digits|digit sum) [in Holder] [in [a particular] Box] be
        (the same|equal) [sum] [n] (in|for) (each|all [of]) Box [Visited]
    (in|for) Holder (the digits in each Box [Visited] Tally|the sum of the digits in each Box
        [Visited] be (the same|equal))
    in each Box [the sum of] Digits in Line (Tally|be the same)
    the digits in each Box Line passes through Tally
sum-line: (divide|split) [each] Line into [1 or more] {contiguous|non overlapping} Segments (each of
        which|That each) SumsTo #n
segments: (Borders Cut into Segments|[Each] Line be (divided|split) (into Segments by Borders|by
        Borders into Segments)) about=segment-sums
segment-sums: [in Holder] [the digits in] (each segment [digits]|the segments) [(in|of) [the same]
        [individual] Line] [each] Tally
visits: if Line (re enters|revisits) a Box each (segment|visit) sums [to n] separately
        about=region-sum
    multiple (entries|visits) to a Box sum separately about=region-sum
    the sum applies to each [individual] visit Line makes to a Box about=region-sum
    if Line passes through [the same] Box more than once each [individual] segment [of [such] [a]
        line] [in that box] sums [to n] separately about=region-sum
    if Line passes through a Box more than once each (time it passes through|visit) counts
        separately about=region-sum
entropic: EachThree Bands [in any order]
modular: EachThree Residues [in any order]
zipper: Equidistant SumsTo ([(digit|cell) (in|at) [that]] centre [digit|cell] [(of|in) Its Line])
        is=centre
    Equidistant Tally is=pairs
    (for|in) odd length [zipper] lines (that|this|the) sum be [equal to] the (centre digit|digit in
        the centre [cell] [of the line]) is=centre
quadruple: Mark [at the (intersection|corner) of 4 cells] shows digits That appear (Around|in those
        [4] cells) shape=quadruple
    circled digits noun=circle (appear|be [placed]) Around shape=quadruple
    [4] cells (surrounding|touching) Mark have [at least 1 copy of] [all] the digits in (it|Its
        circle) shape=quadruple
count: circled digit noun=circle show [exactly] how many circles have that digit
    [each] digit n in Mark appears (in exactly n circles|exactly n times in circles)
little-killer: Arrowed (Shows the sum (of|in)|sums) [Digits in] Slant noun=diagonal shape=slant
    Digits in [each] diagonals shown (by|with) arrows [outside the grid] SumsTo Total
        [(at|by|in|next to) [that] arrow|outside the grid] [IfShown] noun=diagonal shape=slant
sandwich: [sandwich] Unarrowed (Shows the sum of|sums) Digits [sandwiched] (Crusts [(in|of|for)
        House]|in House [That (be|lie)] [sandwiched] Crusts) noun=outside
x-sum: Outside (Shows the sum of|sums) the first x [seen] (digits|cells) [placed|seen] {Looking}
        (where x Shows|with x being) FirstDigit noun=outside
    Outside (Shows the sum of|sums) the first n [seen] (digits|cells) [placed|seen] {Looking} (where
        n Shows|with n being) FirstDigit noun=outside
skyscraper: Outside (Shows|count) (how many|the digit of) [all] [visible] Towers [may be seen|be
        (visible|seen)|That (may be seen|be (visible|seen))] [in sum] {Looking} noun=outside
first-three: Outside (appear|be placed|Shows digits That appear) [somewhere] in [1 of] the
        (first|nearest|closest) 3 cells {Looking} [in any order] noun=outside
numbered-room: Outside Shows the digit [That be placed|That appears] in the (nth (cell|position)
        {Looking} where n|xth (cell|position) {Looking} where x) Shows FirstDigit noun=outside
frame: Outside Shows the sum of the first 3 (cells|digits) {Looking} noun=outside
greater: [each] (inequality [sign|symbol]|greater than (sign|symbol)|(arrow|v [shape]) between 2
        cells) [between [2] (cells|digits)] points (to|at|towards) the lower (digit|cell|[digit]
        (of|in) the [2] [connected|adjacent] (digits|cells|pair)) noun=sign
    [each] inequality (sign|symbol) show which of the [2] [adjacent] (cells|digits) be
        (higher|lower) noun=sign
    [each] arrow points (to|towards) the lower of [its] [2] adjacent digits noun=sign
small-digits: the small digits in a cell be the only (ones|digits) it may hold noun=digits
    a cell with small digits holds 1 of them noun=digits
move: [any] [2] (Digits|digits in [2] cells) Apart Differ
    no 2 (cells|digits) Apart [may] (have|share|be) the same [digit]
    no 2 (the same|equal) digits [may] (be [placed]|appear) Apart
    (the same|equal) (digits|cells) not (be [placed]|appear) [in [2] cells] [either] Apart
    digits not repeat [in [2] cells] Apart | (no digit [may]|[the same] digit not)
        (appear|repeat|be) [within] Piece [away|apart] (from|of) (itself|the same digit)
    [2] (cells That (be diagonally adjacent|touch diagonally)|diagonally adjacent (cells|digits))
        Differ piece=king
    (the same|equal) digits not touch [each other] [even] diagonally piece=king
    there be an anti (knight piece=knight|king piece=king) (rule|constraint)
no-neighbours: Orthogonal [Here] not Banned | no [2|pair of] Orthogonal [Here] [ie [no] domino]
        [Here] [may] Banned
    consecutive digits not (be (orthogonally adjacent|orthogonal neighbours)|(be [placed]|appear) in
        orthogonally adjacent cells|share an edge) kind=difference n=1
disjoint: (cells|digits) [That be|That appear] (Position|That share the same [relative] position in
        [%box] boxes) Differ
    (no digit [may]|[the same] (digits|cells) not) (appear|repeat) Position
    each digit (appears in|occupy|occupies) each [possible] position in a [%box] box [once]
    digits not repeat (at|in) corresponding box positions
    no 2 (cells|digits) Position [may] (have|be) the same [digit]
    digits not repeat in any row column or [the] same [relative] box position
entropic-squares: (each|any) 2x2 [square|area|region|group|box] [of cells] [Here] (have|include) [at
        least] (Bands|Residues is=residues)
index: [each] digit in [red [shaded] cells in] Indexed [similarly] Places the [digits] Ms
        [respectively] [appear|be placed] [respectively] in [their] House [in which it appears]
    [each] digit in Indexed (shows which Lane have) the [digit] Ms [respectively] in House
    (red [shaded]|shaded) cells in Indexed Places the [digits] Ms [respectively] [appear] in [their
        respective] House
    [each] digit [appearing] in the nth column [of a row] Places [the digit] n [appears|be placed]
        in House kind=column is=every
index-too: the same (applies to|be true (of|in|for)) Indexed (with|for|regarding|and) [the digits]
        Ms [respectively] [and Indexed and the digit Ms] about=index
    Indexed have the same rule for the [digits] Ms [respectively] about=index
    Indexed (operates|works) the same way for the [digit] Ms [and Indexed for the digit Ms]
        about=index
all-shown: (all|each) [of] AllMarks (be|have been) shown [Here] [but may be hidden in the
        fog|[ie|so] [there be] negative constraint [apply]]
not-all-shown: not (all|each) [of] [AllMarks|[possible|such] (clues|symbols)|possible
        (cages|arrows|lines|squares)] [be|have been|may be|have necessarily been] [necessarily] [be]
        shown [in|Here]
    ([there be] no negative constraint [applies]|the negative constraint not apply) [(for|in|to)
        AllMarks|Here]
    there may be other consecutive (pairs|digits) (without|not joined by) Dot
    AllMarks not be [necessarily] all shown | some AllMarks not be shown
    (other [pairs of] [adjacent] (digits|cells)|[adjacent] (cells|digits) (without|not joined by)
        (dot|letter|x or v) [between them]) (may|may or not) [still] ((be|have) consecutive [digits]
        [or (have|be in) a Ratio ratio]|sum to (5 or 10|10 or 5|10|5))
example: [ForExample] Cells = Cells {= Cells} about=region-sum
    [ForExample|ie] (if @cell (be|was|were|have) #n [then]|#n in @cell (means|[would] show [you])
        [that]) @cell [would] (be|have) #n about=index
sample: (ForExample|such as) Sample {or Sample} | [ForExample] Sample (be|would be) a valid
        (arrangement|sequence|fill|line)
magic: ((the centre [%box] box [of the (grid|puzzle)]) n=5|box #n) [Painted] (be|form) a magic
        square [Lines]
aside: (different [blue|region sum] lines may (have|sum to) different [region|segment|sum]
        (sums|digits) [for their segments] |([the|this|these] [segment] sum|n) may (be
        different|differ|vary) ((for|in|between) [different|each] [blue] lines|from line to line))
        about=region-sum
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
    (this|the) difference may (be different|differ|vary) (for|in|between) [different] [turquoise]
        lines about=same-difference
    1 [and|or|to] 2 [pair] (may|could) (have|be joined by) [either] (black or white|white or black)
        dot about=ratio about=difference is=both
    [if Circle have (multiple|more than 1|2 or more) arrows] each [arrow] SumsTo [Circle] separately
        about=arrow
    if a digit appears twice in [quadruple] circle [then] it appears [at least] twice Around
        about=quadruple
margin: the outer (ring|cells) be [only|just] for notes
none: Fog | (no (guessing|guesswork) be|(guessing|guesswork) not be)
        (required|necessary|needed|expected) [to solve (the|this) puzzle|of course]
    have fun | enjoy [the puzzle] | good luck | happy solving | (thanks|thank you) [for playing]
    that it | (hello|hi) | no (other|extra|additional|special) (rules|constraints) [apply]
    [the] different colours not mean anything | each line have a (unique|distinct|different) colour
    (arrows|lines) be different colours (purely|just|only) (for clarity|to
        (clarify|distinguish|show) (them|which (arrow|line) be which [when they cross]))
    no guessing | [this] puzzle may be solved without guessing | your task be to remove the fog by
        placing correct digits [Here]
    boxes be numbered in [normal] reading order
average: Bulbed Shows the (average|mean) of Shaft
product: Bulbed Shows the product of Shaft
different-totals: no 2 (Cage|Line) [may] (have|share) Same
odd: Mark odd [digits]
even: Mark even [digits]
""")

_ORDINARY = _parts("""
Usual: (normal|standard|classic|classical|usual|regular|ordinary|basic|traditional)
Span: [from] #low (to|through|thru) #high
Range: [(all|each|1 each|1 of each) [of]|[complete|full] set of] [digits] Span | (each|all) [of]
        digits
Once: [[each] Exactly once [each|only|and only once] | (without|with no) [any] repeats]
Unit: rows house=row | columns house=column | 3x3 (square|grid) house=box box=3x3
    {marked|outlined|bold|bordered|rectangular|irregular|#high cell} [%box]
        (box|region|area|rectangle|shape) house=box [(indicated|outlined) (by|with|in) (thick|bold)
        [borders|lines]]
Units: [each [of [9]]|all] Unit {[and|or] [in] [each|all] Unit} [(in|of) the grid]
AnyUnit: in [any|each|the same] Unit {[and|or] [any|each|the same] Unit}
Grid: [%grid] (grid|sudoku) | [each|all] [empty] (cell|square)
Filling: Range | digits
Ordinary: [all|apply] ([Usual] irregular [%grid] sudoku rules|Usual [%grid] (sudoku rules|rules of
        sudoku|sudoku|rules)|sudoku rules) [apply] [Here] [[but] (using|with) Range] house=row
        house=column house=box is=usual
    place Range Once in Units Once | place Range [in Grid] so that they not repeat AnyUnit
    place Filling in Grid [without repeating AnyUnit]
    (fill [in]|complete) Grid [with Filling] | fill Units with Range Once
    Units contain Range Once | Range [each] (appear|be placed) Once (in|per) Units Once
    in Units Range appear Once
    ((digits|they|which) not|no digit [may]) (repeat|be repeated|appear (twice|more than once))
        AnyUnit
    (with no|without|no) repeats AnyUnit
""")

_FOG = _parts("""
Mist: [[at least] some [of]|any|all|parts of|more] [dynamic|grey|dense|thick|nearby|surrounding] fog
        [of war]
Lift: [progressively|gradually] (clear|lift|remove|reveal|dispel|uncover|disperse) [away]
Perhaps: [may|possibly|potentially|maybe|perhaps|often|sometimes|may or not]
Where: [at least|at minimum|[but] not necessarily] [in|from|for|around|from around|under|underneath]
        ((that|its|their|those|this) [own] (cell|digit)|it|them|[all|that digit|their|its]
        [immediate] (surrounding|adjacent|nearby|neighbourhood|neighbours) [and surrounding] [3x3|8]
        [cells|area] [including diagonally]|3x3 area|Elsewhere) | Elsewhere | somewhere | elsewhere
        | Here
Elsewhere: [some] other [cells|(parts|areas) of the (grid|puzzle)] [too|as well]
Fog: ([(some|most|much|part|parts) of] the (grid|puzzle)|[some|most] (cells|clues)) (be|have
        been|starts) [partially|partly|mostly|initially|completely]
        (covered|hidden|obscured|shrouded|filled) (in|by|with|under) Mist [That Clears [Solved]]
    (incorrect|wrong) digits not Lift Mist | Mist Clears Solved | Solved Mist Clears
    Mist (covers|be covering|appears in|hides|obscures) [(some|most|much|part) [of]] (the
        grid|clues)
    Solving [in (the grid|[any] cells)] (Perhaps|to) Lift (Mist|[more] clues|their own cell|more of
        the grid|[its] surrounding cells) {[and|or] Perhaps [Lift Mist] Where} [[and|to] Perhaps
        (reveal|revealing) [more|new|other|further|additional] clues]
Solving: [correctly] placing [in] [correct] digits [correctly] | [each|any] (correct|correctly
        placed) digits [placed]
Solved: (when|as|once|if) ([correct] digits be [correctly] placed [correctly]|you place correct
        digits) | by Solving
Clears: Perhaps (Lift|be (cleared|lifted|removed|revealed)) {[and|or] Perhaps Where} [Solving]
""")

_CLAUSES = _parts("""
ForExample: (eg|for example|for instance)
Neighbours: [all [of]|any|each [of]] [its|their] [4] [digits in [any]] (orthogonally
        (adjacent|surrounding) [(white|unshaded|non Hue) is=unshaded]
        (cells|digits|neighbours)|orthogonal [non fortress is=unshaded] neighbours)
    any white cell it borders is=unshaded
Labelled: the digit [shown|placed] in (it|[that] (dot|circle)) is=labelled
Meet: branch|fork|bend|(cross|overlap) [each other]|share cells [with [each] other [zipper]
        [lines|arrows|cages]]
Banned: (be|have) consecutive [digits] kind=difference n=1
    [have digits [That]] sum to #n {[or] [to] #n} kind=sum
    (be in|have [digits [That be] in]) (Ratio ratio|ratio of Ratio) kind=ratio
Orthogonal: [any] [(digits|cells) in] [2] orthogonally (adjacent|connected) (cells|digits|pair of
        digits) [ie those sharing an edge]
    [digits in] adjacent (cells|digits) is=loose | [2] [adjacent] cells (sharing|That share) an
        (edge|border|side) | orthogonal neighbours | domino
Spotted: [which be] marked (by|with) a [small] (spot|dot|circle)
Equidistant: [any] [2|pairs of] Digits [That be] [at] Equally the [circled] centre [cell|spot|dot]
        (of|in) Line [Spotted]
    (in Line [any] [2|pairs of] Digits|[any] [2|pairs of] Digits in Line) [That be] [at] Equally
        [its|their|the line] centre [cell|spot|dot] [of the line] [Spotted]
All: ([each|any] Digits|the (string|sequence) of digits) [shown] (in|of) Holder [which may repeat
        IfAllowed fact=repeats] | [all] Holder [digits]
    (in|for) Holder [[each] Digits [in Its line]|they|it]
    [each|any] (digits [in cells]|cells) ([marked|That be marked] (with|by)|That have) Mark [in
        (it|them)]
    [these|those|such|their|its|all] (digits is=bare|(string|sequence) of digits in it|they|it|which
        is=which)
Two: [for] [any|each|all] [2|pairs of] [[orthogonally] adjacent] (Digits|domino|those [in
        cells]|digits in [2] [adjacent] cells)
Joiner: [each] (Dot|Letter)
Pair: Two [That be] ((joined|marked) (by|with)|in|[in] (either|both|each) side
        of|across|surrounding|touching|That share|sharing|next to|adjacent to) Joiner [those
        digits|the digits in those [2] cells]
    Two (with|That have) Joiner between [them] | (if|where|when) (Two be joined by Joiner|Joiner
        joins Two|there be Joiner between Two) [then] [they|[those|their] digits [in those [2]
        cells]]
    Joiner [join|[[placed|sitting] between [2] [adjacent] (cells|digits)] (show|means) [that]|be
        [placed] between] [[its|those|their|that|these] [2|pairs of|domino of] [[orthogonally]
        adjacent] Digits [in (those|these) [2] cells|with digits|joined by (it|the dot)|[that] it
        joins|in either side] [That]|they]
    by Joiner | Line join [Digits] is=joined
    [for] [any|each|all] [2] [pairs of] Successive in Holder
    (in|for) Holder [any|each|all] [2|pair of] Successive [in Its line] | [where|in which]
        Successive
    [any] [2] Digits [That be] [directly] joined (by|in) Line is=joined | [any] [2] (cells|digits)
        [That be] adjacent in Line
    if 2 (digits|cells) be adjacent in Line [then] [they]
Successive: [directly] adjacent [or adjacent] Digits | digits in adjacent cells | neighbours
    digits [That be] (next|adjacent) to each other | consecutive cells
Title: Genre [lines] [Colour [line]|Initials] noun=line | Colour [Genre] line noun=line | Colour
        Genre noun=line
    [slow name=slow] thermometer [Colour] noun=thermometer
    (killer [cage] is=killer|cage) noun=cage | arrow noun=arrow | [Colour] kropki [Colour]
        [dots|pairs] noun=dot
    [Colour] dots noun=dot | ([sum] (v|xv|x (and|or) v) [pairs|clues|sums|symbols]|x
        [pairs|clues|symbols]) noun=x | [kropki] (difference about=difference|ratio about=ratio)
        [kropki] [pairs|dots] [Colour] noun=dot
    little killer [clues|sums] about=little-killer | sandwich [sums|clues] about=sandwich
    outside [clues] noun=outside | x sums [clues] about=x-sum | (quadruples|quads) [circles]
        about=quadruple | counting circles about=count
    [Colour] (circles noun=circle|squares noun=square) | magic square about=magic |
        (fortress|maximum) [cells] about=maximum | numbered rooms about=numbered-room
    [159] (indexing|index) about=index | inequality [signs] about=greater
    skyscrapers about=skyscraper | anti diagonal about=three-digits | clones about=clone
    non consecutive about=no-neighbours | disjoint [groups|sets] about=disjoint
    diagonal [lines] noun=diagonal | (windoku|extra regions) noun=shading | global entropy
        about=entropic-squares
    (odd about=odd|even about=even) [circles|squares|cells|digits] | (odd [or|and] even|even
        [or|and] odd) [cells|digits] about=parity
    [dynamic] fog [of war] is=fog
Heading: Title [sudoku] [rules|clues|constraint] fact=heading | ([sudoku|variant|additional|puzzle]
        rules|sudoku|constraints|note|nb) fact=none
    anti (knight piece=knight|king piece=king) [rule|constraint|sudoku] fact=move is=title |
        (none|Usual) fact=ordinary
Claim: [All] OfDigits | Pair [have [2] digits [That]] OfPairs scope=pair | Whole | Ordinary
        fact=ordinary
    [Usual] (Genre [lines] noun=line|kropki [dots] noun=dot|xv noun=x|little killer
        about=little-killer|sandwich about=sandwich) [sudoku] rules apply fact=heading
    [Usual] anti (knight piece=knight|king piece=king) [sudoku] (rules|constraint) apply fact=move
Phrase: [additionally|in addition|and|furthermore|moreover|finally|lastly|rules|note
        [that]|nb|Here|as usual|Gloss] [Here] Claim
Later: [and|so [that]|such that|while|whilst|whereas|but|Gloss] Claim
    [ie|that be|and] [they] Again is=again
Equally: ((equal|the same) distance [away]|equidistant) (from|to)
Gloss: ie | that be | in other words | (meaning|(this|which|that) means) [that]
""")

# A later clause starts after punctuation, or with one of these words.
OPENERS = "and so such ie eg for that which while whilst whereas but meaning with without in"


def _any_of(phrasings: dict[str, str]) -> str:
    return "|".join(f"({lines.strip()}) fact={fact}" for fact, lines in phrasings.items())


PARTS = _SHAPES | _WORDS | _ORDINARY | _FOG | _CLAUSES
PARTS["Hue"] = "|".join(f"{word} colour={word}" for word in _COLOURS.split())
PARTS["Again"] = _any_of({fact: _OF_PAIRS[fact] for fact in ("difference", "ratio", "gap")})
PARTS |= {"OfDigits": _any_of(_OF_DIGITS), "OfPairs": _any_of(_OF_PAIRS), "Whole": _any_of(_WHOLE)}
