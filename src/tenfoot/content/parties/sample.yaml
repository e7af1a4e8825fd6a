# Four characters to try Tenfoot with, in marching order. A skill's number is the whole bonus.
# `chances` are for B/X.
name: The sample party
characters:
  - name: Wren
    calling: Halfling rogue
    speed: 25
    skills: {stealth: +7, perception: +3, dexterity: +3, thieves_tools: +7, strength: -1, persuasion: +1, deception: +3}
    expertise: [stealth, thieves_tools]
    chances: {open_locks: 15%, remove_traps: 10%, listen: 2 in 6}
  - name: Brann
    calling: Fighter
    skills: {stealth: +0, perception: +1, dexterity: +0, strength: +3, intimidation: +2}
  - name: Odo
    calling: Cleric
    skills: {stealth: -1, perception: +5, dexterity: -1, strength: +1, persuasion: +3}
  - name: Isa
    calling: Wizard
    skills: {stealth: +2, perception: +1, dexterity: +2, strength: -1, arcana: +5}
supplies: {torches: 6, oil: 2}
