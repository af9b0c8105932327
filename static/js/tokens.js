// The browser's half of src/analysis/tokens/claude.rs, which explains the model.
// The two must give the same numbers.

/**
 * The contents of claude-model.json.
 * @typedef {object} Model
 * @property {number} unit The weight of one token.
 * @property {number[][]} blocks Start, kind, weight within and weight on entering.
 * @property {Table[]} tables Shapes, ASCII trigrams, words, and characters beyond ASCII.
 */

/** @typedef {{ step: number, digits: string }} Table */

const ZERO_DIGIT = "O".charCodeAt(0);
const MAX_CHARACTERS_PER_TOKEN = 16;
const ASCII_CASE_BIT = 0x20;
const KINDS = 8;
const TRIPLES = KINDS ** 3;
const FIRST_LETTER_KIND = 5;

/** @type {(key: number) => number} */
const hash = (key) => Math.imul(key, 0x9e3779b1) >>> 0;

/** @type {(table: Table, index: number) => number} */
const weightAt = (table, index) => table.step * (table.digits.charCodeAt(index) - ZERO_DIGIT);

/** @type {(table: Table, hashed: number) => number} */
const weightOf = (table, hashed) => weightAt(table, Math.floor((hashed * table.digits.length) / 2 ** 32));

/**
 * About how many tokens Claude reads `text` as. Zero only for the empty text.
 * @param {string} text
 * @param {Model} model
 * @returns {number}
 */
export function estimate(text, model) {
  const { unit, blocks } = model;
  const [shapes, trigrams, words, wide] = model.tables;
  let [sum, characters, previousBlock, triple, trigram, word] = [0, 0, 0, 0, 0, 0];
  // A text starts as if after three line breaks.
  let run = 3;
  for (const character of text.normalize("NFC")) {
    const code = character.codePointAt(0) ?? 0;
    trigram = (trigram << 11) ^ code;
    sum += code < 0x80 ? weightOf(trigrams, hash(trigram)) : weightOf(wide, hash(code));

    let block = 0;
    while (block + 1 < blocks.length && blocks[block + 1][0] <= code) block++;
    const [, kind, within, entering] = blocks[block];
    sum += block === previousBlock ? within : entering;
    previousBlock = block;

    run = kind === triple % KINDS ? run + 1 : 1;
    triple = (triple * KINDS + kind) % TRIPLES;
    const longRun = Math.min(TRIPLES + (run - 4) * KINDS, shapes.digits.length - KINDS) + kind;
    sum += weightAt(shapes, run < 4 ? triple : longRun);

    const isLetter = kind >= FIRST_LETTER_KIND;
    if (word && !isLetter) sum += weightOf(words, word);
    word = isLetter ? hash(word ^ (code | ASCII_CASE_BIT)) : 0;
    characters++;
  }
  if (word) sum += weightOf(words, word);
  return Math.max(Math.round(sum / unit), Math.ceil(characters / MAX_CHARACTERS_PER_TOKEN));
}
