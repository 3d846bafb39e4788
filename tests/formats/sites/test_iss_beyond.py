"""ISS's shapes, extra cells and composite constraints. The counts are those that ISS gives."""

import pytest

import satdoku

COUNTS = {
    ".Shape~2x4.Thermo~R1C1~R2C2": 48,
    ".Shape~4x4~0-3.Sum~0~R1C1~R2C3.XSum~R2~~3": 0,
    ".Shape~2x2~3~Raw.Renban~R1C1~R2C2": 36,
    ".Shape~2x3~4.RegionSameValues": 48,
    ".Shape~2x4.RegionSize~4": 96,
    ".Shape~4x4.Var~A~~2x2.Quad~VA1~1~2~3~4.WhiteDot~VA1~VA3.Arrow~VA4~R1C1~R1C2.~R2C1_4~R3C2_4": 72,
    ".Shape~4x4.Or.~R1C1_1~R2C2_4.And.Thermo~R1C1~R1C2~R1C3.~R4C4_1.End.End": 29,
    ".Shape~4x4.Replicate~F.Thermo~R1C1~R2C1.End": 40,
    ".Shape~2x2.Var~A~~2x2.Replicate~D~VA1.Thermo~VA1~VA3.End": 2,
    ".Shape~4x4.Regex~LipbMTJdezJ9Lio~R1C1~R2C2~R3C3~~R1C4~R2C4": 24,
    ".Shape~4x4.NFA~BRRwBDOQWpUQ~_n~R2C2~R1C2~-~R1C1~R3C2": 42,
    ".Shape~4x4.FullRank~R1~3~14": 2,
    ".Shape~4x4.FullRankTies~none": 96,
    ".Shape~4x4.FullRankTies~any.FullRank~C2~~5": 27,
    ".Shape~3x3~0-3.Doppelganger.~DGR1_2": 0,
    ".Shape~4x4.ConnectedValues~~1_2_3": 216,
    ".Shape~4x4.NoBoxes.ChaosConstruction.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R2C1_3.ChaosArrow~R2C1~0.ChaosCount~R3C3~1": 18,
    ".Shape~4x4.StrictKropki.Replicate~B.WhiteDot~R1C1~R1C2.End": 0,
}


@pytest.mark.parametrize("text", COUNTS)
def test_counts(text):
    assert satdoku.count(text, cross_check="all").count == COUNTS[text]
    for form in "toml", "iss":
        assert satdoku.count(satdoku.convert(text, form)).count == COUNTS[text]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".Or.Thermo~R1C1~R1C2", "no .End"),
        (".Thermo~R1C1~R1C2.End", "an End stands alone"),
        (".Shape~4x4.Or.NoBoxes.End", "whole puzzle"),
        (".Or.Thermo~R1C1.End", "must rule something out"),
        (".Thermo~R1C1~VA1", "no extra cell VA1"),
        (".Var~A~~5000", "at most 1,000 cells"),
        (".Shape~4x4~2-5", "start at 0 or 1"),
        (".Replicate~AC.Thermo~R1C2~R1C3.End", "falls outside"),
        (".StrictKropki.Or.WhiteDot~R1C1~R1C2.~R1C1_1.End", "in an Or"),
        (".NFA~UgIn~_~R1C1~R1C2", "damaged"),
        (".Regex~Lns5OTk5fQ~R1C1", "states"),
        (".ChaosArrow~R1C1~0", "extra cells"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(satdoku.InputError, match=cause):
        satdoku.check(text)


def test_a_clue_on_the_numbers_of_chaos_regions_is_unread():
    chaos = ".Shape~4x4.NoBoxes.ChaosConstruction"
    assert "numbered" in next(satdoku.read(f"{chaos}.~CC5_2")).reading.unread[0]
    assert not next(satdoku.read(f"{chaos}.SameValues~2~CC1~CC2")).reading.unread
