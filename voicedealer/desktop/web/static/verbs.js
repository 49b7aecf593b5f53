// The wording of every control. The host says which verbs work just now.
//
// label:   on its button
// asks:    its form's fields, each with its label; `words` has a label for each word
// choices: a button for each, in place of one

const duties = (how) => ({
  keywords: `Keywords ${how}`,
  characters: `Characters ${how}`,
  twist: `Twist ${how}`,
});
const THREE = ["First word", "Second word", "Third word"];

export const GROUPS = {
  "This step": {
    ready: { label: "Ready" },
    yes: { label: "Yes" },
    no: { label: "No" },
    resume: { label: "Resume" },
    new_game: { label: "New game" },
    number: { label: "Answer with a number", asks: { number: "Number" } },
    set_teams: { label: "Set how many play", asks: { number: "How many?" }, range: [2, 25] },
    skip: { label: "Skip" },
    overheard: { label: "We heard that: deal again" },
    keywords: { label: "Use these keywords", asks: { text: "Three keywords, with commas" } },
    show_twist: { label: "Show us the Twist" },
    own_twist: { label: "We will announce the Twist" },
    call_twist: { label: "Call the Twist" },
    end_scene: { label: "End the scene" },
    claim: { label: "Claim the floor", asks: { seat: "Who?" } },
    guess: { label: "Guess", asks: { words: THREE } },
    correct: { label: "Correct a word", asks: { number: "Which?", words: ["Word"] }, range: [1, 3] },
    judge: { label: "Judge it ourselves", asks: { number: "How many right?" }, range: [0, 3] },
    pass: { label: "Pass" },
    object: { choices: { characters: "They missed a character", twist: "They missed the Twist" } },
    category: { label: "Choose a category", asks: { choice: "Category" } },
    roll: { label: "Roll the die" },
    bluff: { label: "Hand in my bluff", asks: { text: "Your bluff" }, dictated: true },
    fix: { label: "Fix a spelling", asks: { number: "Which bluff?", text: "As it should read" } },
    go_without: { label: "Go on without someone", asks: { seat: "Who?" } },
  },
  "Ask the Dealer": {
    pause: { label: "Pause" },
    repeat: { label: "Repeat" },
    spell: { label: "Spell" },
    time_left: { label: "Time left" },
    score: { label: "Scores" },
    audit: { label: "Give the audit" },
    play_use: { label: "Play a use", asks: { number: "Its number" } },
    save: { label: "Save the recording" },
    help: { label: "Help" },
  },
  Overrule: {
    overrule: { label: "Overrule" },
    undo: { label: "Undo" },
    redo: { label: "Redo" },
    rule_kept: { choices: duties("kept") },
    rule_missed: { choices: duties("missed") },
    rejudge: { label: "Rejudge a guess", asks: { seat: "Whose?", number: "How many right?" } },
    award: { label: "Give the round to", asks: { seat: "Who?" } },
    add_use: { label: "Count a near miss", asks: { number: "Its number" } },
    strike_use: { label: "Strike a use", asks: { number: "Its number" } },
    vote: { label: "Enter a vote", asks: { seat: "Whose?", number: "For which answer?" } },
    close: { label: "Rule very close", asks: { seat: "Whose answer?" } },
    not_close: { label: "Rule not close", asks: { seat: "Whose answer?" } },
    wrote: { label: "Say who wrote one", asks: { seat: "Who?", number: "Which answer?" } },
    truth_was: { label: "Say which was true", asks: { number: "Which answer?" } },
    set_score: { label: "Change a score", asks: { seat: "Whose?", number: "Points" } },
  },
  "The game": {
    join: { label: "Add someone", asks: { text: "Name" } },
    rename: { label: "Rename", asks: { seat: "Who?", text: "New name" } },
    leave: { label: "Let someone leave", asks: { seat: "Who?" } },
    timers: { label: "Change the timers", asks: { number: "Timers" } },
    set_scenes: { label: "Set the length", asks: { number: "Scenes each" }, range: [1, 20] },
    deal_by: { label: "Deal another way", asks: { choice: "To those without a phone" } },
    talk: { choices: { brief: "Talk less", chatty: "Talk more" } },
    strict: { choices: { on: "Strict mode on", off: "Strict mode off" } },
    keep_time: { choices: { on: "Just keep time", off: "Judge again" } },
    end_game: { label: "End the game" },
  },
};

export const VERBS = Object.assign({}, ...Object.values(GROUPS));

export const TIMERS = [
  [1, "Usual length"],
  ...[2, 3, 4, 5].map((times) => [times, `${times} times as long`]),
  [0, "Off"],
];
