"""Party sheets as people keep them."""

import io

import pytest
from openpyxl import Workbook

from tenfoot import Refused, files
from tenfoot.model.party import Character, Party

TWO = Party((Character("Éowyn", speed=25, skills={"stealth": 7}), Character("Odo", skills={"stealth": -1})))
CLEAN = "Name,Speed,Stealth\nÉowyn,25,+7\nOdo,30,-1\n"


def party(text, name="p.csv"):
    return files.read_party(text if isinstance(text, bytes) else text.encode(), name)


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Éowyn,Odo\nSpeed,25,30\nStealth,+7,-1\n",
        ",Éowyn,Odo,Total\nSpeed,25,30,55\nStealth,+7,-1,6\nHP,9,12,21\n",
        "Name,The Lantern Company\n\nName,Éowyn,Odo\nSpeed,25,30\nStealth,+7,-1\n",
        "Player,Sam,Jo\nCharacter,Éowyn,Odo\nSpeed,25,30\nStealth,+7,-1\n",
        "Name, The Lantern Company\n" + CLEAN,
        "sep=,\n" + CLEAN,
        CLEAN.removeprefix("Name"),
        CLEAN + "Party total,55,6\nLast updated,3 May,\n",
        CLEAN + "\nAverage (all),27.5,3\nNote: Odo is slow\n",
        CLEAN + CLEAN.splitlines()[0],
        "Name,Speed (m),Stealth\nÉowyn,7.5,+7\nOdo,9,-1\n",
        "Name;Speed in metres;Stealth\nÉowyn;7,5;7\nOdo;9;-1\n",
        "Name,Speed (squares),Stealth (Dex)\nÉowyn,5,+7\nOdo,6,-1\n",
        "Name,Movement,Dexterity (Stealth),Speed (fly)\nÉowyn,5 squares,+7,50\nOdo,9 m,-1,\n",
        "Name,Character,Speed,Stealth,Dex (save),Coin,Kills\nSam,Éowyn,25,7,5,9,2\nJo,Odo,30,-1,0,1,1",
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
    ],
)
def test_a_sheet_gives_the_same_party_as_a_clean_one(sheet):
    assert party(sheet) == TWO


def test_a_txt_can_be_a_sheet_or_yaml():
    assert party(CLEAN.replace(",", "\t").encode("utf-16"), "p.txt") == TWO
    assert party("name: Us\ncharacters: [Odo]", "p.txt") == Party((Character("Odo"),), name="Us")


def test_a_workbook_is_read_from_the_sheet_that_holds_the_party():
    data = workbook(
        Loot=[["Name", "Value"], ["Gem", 50]],
        Us=[["Friday"], [], ["Name", "Speed", "Stealth"], ["Éowyn", 25, 7], ["Odo", 30.0, -1]],
    )
    checked = files.check_bytes(data, "p.xlsx")
    assert checked.value == TWO
    assert checked.notes[0] == "Sheet used: Us. Sheets skipped: Loot."


@pytest.mark.parametrize(
    ("headings", "cells", "skills"),
    [
        ("Str,Dex", "8,10", {"strength": -1, "dexterity": 0}),
        ("Str,Dex,Wis", "7,17,+2", {"strength": -2, "dexterity": 3, "wisdom": 2}),
        ("Str,Dex", "-1,3", {"strength": -1, "dexterity": 3}),
        ("Str,Dex", "8 (-1),16 (+3)", {"strength": -1, "dexterity": 3}),
        ("Str score,Dex,Dex mod", "3,16,4", {"strength": -4, "dexterity": 4}),
        ("Init,Perception (passive)", "2,13", {"initiative": 2, "perception": 3}),
        ("Passive Perception,Perception", "18,3", {"perception": 3}),
        ("Passive Wisdom (Perception),Religion", "9,Pelor", {"perception": -1}),
    ],
)
def test_numbers_become_bonuses(headings, cells, skills):
    assert party(f"Name,{headings}\nWren,{cells}").characters[0].skills == skills


def test_an_empty_bonus_comes_from_the_passive_score():
    read = party("Name,Perception,Passive Perception\nWren,,14\nOdo,+1,11")
    assert [each.skills["perception"] for each in read.characters] == [4, 1]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Name,Str,Dex\nWren,3,16", r"line 2: Str 3 could be a score or a modifier. Write \+3 .* -4"),
        ("Name,Dex\nWren,7", "score or a modifier"),
        ("Name,Speed\nWren,9", "metres or squares"),
        ("Name,Perception\nWren,13\nOdo,11", "passive"),
        ("Name,Stealth,Stealth\nWren,1,2", "both give the stealth"),
        (CLEAN + "\nMade for Friday", "line 5: .*stands apart"),
        (CLEAN + ",55,6", "line 4: .*no name"),
        ("Name,Wren,Odo\nStealth,1,2\nSpeed,30,fast", "line 3: “fast”"),
        pytest.param(workbook(A=[["Name", "Dex"], ["Wren", "=1+2"]]), "formula", id="formula"),
        pytest.param(workbook(A=[["Name"]])[:500], "damaged", id="cut short"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as .xlsx or .csv"),
    ],
)
def test_what_is_ambiguous_is_named(sheet, said):
    with pytest.raises(Refused, match=said):
        party(sheet)


def test_the_library_reports_what_it_used_and_skipped(tmp_path, caplog):
    path = tmp_path / "p.csv"
    path.write_text("Our party\nName,HP,Dex,Dex (save),Rations\nWren,9,16,+5,3\nOdo,9,8,0,2\nTotal,18,,,5")
    expected = [
        "Columns used: Name, Dex (scores, made modifiers), Rations.",
        "Columns skipped: HP, Dex (save) (a saving throw).",
        "Rows skipped: “Our party” (line 1), “Total” (line 5).",
    ]
    assert files.load_party(path).supplies == {"rations": 5}
    assert caplog.messages == expected
    files.load_party(path, (told := []).append)
    assert told == expected
