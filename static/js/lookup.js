// Looks words up in the exported index and adds their scores, as src/search/query.rs does.
// src/search/export.rs describes the files.
import { split } from "./words.js";

/**
 * @typedef {object} Manifest
 * @property {string} version
 * @property {string[]} shards The first term of each.
 * @property {string} kinds A digit for each page.
 * @property {number[]} passages How many each page has.
 * @property {number} blockPassages
 * @property {number} stride
 * @property {number} adjacency
 * @property {number} completion
 * @property {number} mostCompletions
 * @property {number} mostCompletedPages
 * @property {string[]} common
 * @property {number} fewWords
 * @property {number} mostWords
 */
/** @typedef {{ key: string, pages: number, bytes: Uint8Array }} Term */
/** @typedef {{ score: number, positions: number[] }} Posting */
/** @typedef {{ page: number, score: number, postings: Posting[] }} Match */
/** @typedef {{ pages: string[][], passages: [number, string, string, string][] }} Block */

export const KINDS = ["skill", "article", "file"];

/** @param {Uint8Array} bytes */
function reader(bytes) {
  let at = 0;
  return {
    done: () => at >= bytes.length,
    take: (/** @type {number} */ length) => bytes.subarray(at, (at += length)),
    number() {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        const byte = bytes[at++];
        value += (byte & 127) * scale;
        if (!(byte & 128)) return value;
      }
    },
  };
}

/** @param {Response} response */
async function readShard(response) {
  const [shard, decoder] = [reader(new Uint8Array(await response.arrayBuffer())), new TextDecoder()];
  /** @type {Term[]} */
  const terms = [];
  while (!shard.done()) {
    terms.push({
      key: decoder.decode(shard.take(shard.number())),
      pages: shard.number(),
      bytes: shard.take(shard.number()),
    });
  }
  return terms;
}

/**
 * @param {Term} term
 * @returns {Generator<[number, Posting]>}
 */
function* postings(term) {
  const data = reader(term.bytes);
  for (let page = 0; !data.done();) {
    page += data.number();
    const [score, count, positions] = [data.number(), data.number(), /** @type {number[]} */ ([])];
    for (let position = 0; positions.length < count;) positions.push((position += data.number()));
    yield [page, { score, positions }];
  }
}

export class Index {
  /** @type {Map<string, Promise<any>>} */
  #loaded = new Map();

  /**
   * @param {URL} folder
   * @param {Manifest} manifest
   */
  constructor(folder, manifest) {
    this.folder = folder;
    this.manifest = manifest;
    let total = 0;
    this.firstPassages = manifest.passages.map((count) => (total += count) - count);
  }

  /** @param {URL} folder */
  static async open(folder) {
    return new Index(folder, await (await fetch(new URL("manifest.json", folder), { cache: "no-cache" })).json());
  }

  /**
   * @template T
   * @param {string} name
   * @param {(response: Response) => Promise<T>} read
   * @returns {Promise<T>}
   */
  #load(name, read) {
    const start = async () => {
      const response = await fetch(new URL(`${name}?${this.manifest.version}`, this.folder));
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      return read(response);
    };
    const loading = this.#loaded.get(name) ?? start();
    this.#loaded.set(name, loading);
    loading.catch(() => this.#loaded.delete(name));
    return loading;
  }

  /**
   * The terms that equal `key` or, with `complete`, start with it.
   * @param {string} key
   * @param {boolean} complete
   */
  async *#terms(key, complete) {
    const { shards } = this.manifest;
    const wanted = (/** @type {string} */ term) => (complete ? term.startsWith(key) : term === key);
    const first = shards.findLastIndex((term) => term <= key);
    for (let shard = Math.max(first, 0); shard === first || (shard < shards.length && wanted(shards[shard])); shard++) {
      yield* (await this.#load(`${shard}.bin`, readShard)).filter((term) => wanted(term.key));
    }
  }

  /**
   * @param {string} key
   * @param {boolean} complete
   */
  async #lookup(key, complete) {
    /** @type {Map<number, Posting>} */
    const matches = new Map();
    let [terms, seen] = [0, 0];
    for await (const term of this.#terms(key, complete)) {
      if (term.key !== key && term.key.includes(" ")) continue;
      for (const [page, posting] of postings(term)) {
        if (term.key !== key) posting.score = Math.floor((posting.score * this.manifest.completion) / 100);
        if (posting.score > (matches.get(page)?.score ?? -1)) matches.set(page, posting);
      }
      seen += term.pages;
      if (++terms >= this.manifest.mostCompletions || seen >= this.manifest.mostCompletedPages) break;
    }
    return matches;
  }

  /**
   * What the words on one page earn, each sum with the positions that earn it.
   * @param {Posting[]} found
   * @returns {Posting[]}
   */
  #earnings(found) {
    const pairs = found.slice(1).map((posting, index) => {
      const next = new Set(posting.positions);
      const positions = found[index].positions.filter((position) => next.has(position + 1));
      const bonus = Math.floor((this.manifest.adjacency * (found[index].score + posting.score)) / 100);
      return { score: positions.length && bonus, positions };
    });
    return [...found, ...pairs];
  }

  /**
   * The matching pages, best first, and a test for the words to highlight.
   * @param {string} query
   * @param {string} kind One of KINDS, or empty for all.
   */
  async search(query, kind) {
    const words = split(query.normalize("NFC"));
    const { common, fewWords, mostWords } = this.manifest;
    const last = words.at(-1);
    const counted = words.filter((word) => word === last || words.length <= fewWords || !common.includes(word.key));
    const typed = counted.slice(0, mostWords);
    const keys = typed.map((word) => word.key);
    const isMarked = (/** @type {string} */ key) => keys.includes(key) || key.startsWith(last?.key ?? "");
    /** @type {Match[]} */
    const matches = [];
    if (!keys.length) return { matches, isMarked };
    const exact = typed.filter((word) => word.exact).map((word) => `${word.key} ${word.exact}`);
    const name = `=${words.map((word) => `${word.key} `).join("")}`;
    const [required, bonuses] = await Promise.all([
      Promise.all(typed.map((word) => this.#lookup(word.key, word === last))),
      Promise.all([...exact, name].map((term) => this.#lookup(term, false))),
    ]);
    for (const page of required[0].keys()) {
      const found = required.flatMap((holders) => holders.get(page) ?? []);
      if (found.length < keys.length || (kind && kind !== KINDS[this.kind(page)])) continue;
      const earnings = this.#earnings(found);
      const all = [...earnings, ...bonuses.flatMap((holders) => holders.get(page) ?? [])];
      matches.push({ page, score: all.reduce((sum, { score }) => sum + score, 0), postings: earnings });
    }
    return { matches: matches.sort((a, b) => b.score - a.score || a.page - b.page), isMarked };
  }

  /** @param {number} page */
  kind(page) {
    return Number(this.manifest.kinds[page]);
  }

  /**
   * The page and the passage that a match shows.
   * @param {Match} match
   */
  async excerpt({ page, postings: earnings }) {
    /** @type {Map<number, number>} */
    const points = new Map();
    for (const { score, positions } of earnings) {
      for (const passage of new Set(positions.map((position) => Math.floor(position / this.manifest.stride)))) {
        points.set(passage, (points.get(passage) ?? 0) + score);
      }
    }
    const best = [...points].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0] ?? 0;
    const [number, size] = [this.firstPassages[page] + best, this.manifest.blockPassages];
    /** @type {Block} */
    const block = await this.#load(`${Math.floor(number / size)}.json`, (response) => response.json());
    const [owner, heading, anchor, text] = block.passages[number % size];
    const [title, context, url] = block.pages[owner];
    return { title, context, heading, text, url: anchor ? `${url}#${anchor}` : url };
  }
}
