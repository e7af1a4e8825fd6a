# Tenfoot's own defaults are this game, so its file changes nothing.
name: 5e
about: A d20 against a DC, a round of one minute, and whichever procedure the dungeon has.
credit: >-
  Fifth edition is by Wizards of the Coast. The minute and the threat pool come from the article "Dungeon Exploration".
