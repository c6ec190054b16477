/** "ESPL", in the header of every archive. */
export const APPLICATION_ID = 0x4553504c;

/** Entry n takes an archive from schema n to n + 1. A released entry never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE runs (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL,
    tags          TEXT NOT NULL DEFAULT '[]', -- JSON
    note          TEXT NOT NULL DEFAULT '',
    created_at    TEXT NOT NULL,     -- ISO 8601
    status        TEXT NOT NULL,
    error         TEXT,
    owner_host    TEXT NOT NULL,     -- the process that last worked on it
    owner_pid     INTEGER NOT NULL,
    owner_seen_at INTEGER NOT NULL,  -- milliseconds since 1970
    world         TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    scenario_name TEXT NOT NULL,
    better        TEXT NOT NULL,     -- 'lower' or 'higher'
    settings      TEXT NOT NULL,     -- JSON, with the seed
    series        INTEGER,           -- the first of the runs that repeat one set of settings
    measures      TEXT NOT NULL      -- JSON: the keys, in the order of individuals.measures
  ) STRICT;

  -- Long texts stand apart, so that listing runs does not read them.
  CREATE TABLE run_texts (
    run          INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    scenario     TEXT NOT NULL,      -- a scenario file
    suite        TEXT NOT NULL,      -- JSON: more scenario files, as alsoTrainOn and testOn
    declarations TEXT NOT NULL       -- what stands before an individual's trees in a tree file
  ) STRICT;

  CREATE TABLE seeds (
    run      INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name     TEXT NOT NULL,
    program  TEXT NOT NULL,          -- resolved text
    options  TEXT NOT NULL,          -- JSON: its use and share, and the generation that it joins
    PRIMARY KEY (run, position)
  ) STRICT;

  CREATE TABLE events (
    id         INTEGER PRIMARY KEY,
    run        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    generation INTEGER NOT NULL,     -- how many were archived at the time
    at         TEXT NOT NULL,        -- ISO 8601
    kind       TEXT NOT NULL,
    detail     TEXT                  -- JSON
  ) STRICT;
  CREATE INDEX events_by_run ON events (run);

  CREATE TABLE search_states (
    run        INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    generation INTEGER NOT NULL,
    state      TEXT NOT NULL         -- JSON: what the preset remembers besides the population
  ) STRICT;

  CREATE TABLE generations (
    run            INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    generation     INTEGER NOT NULL, -- from 0
    best           REAL NOT NULL,
    total_episodes INTEGER NOT NULL, -- of this generation and those before it
    statistics     TEXT NOT NULL,    -- JSON
    PRIMARY KEY (run, generation)
  ) STRICT;

  CREATE TABLE individuals (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    run        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    generation INTEGER NOT NULL,
    slot       INTEGER NOT NULL,
    rank       INTEGER NOT NULL,     -- from 1: the preset's choice, then by what luck cannot explain
    fitness    REAL NOT NULL,
    margin     REAL,                 -- half the width of its 95% interval, if that can be known
    deviation  REAL NOT NULL,        -- of fitness, between episodes
    episodes   INTEGER NOT NULL,
    nodes      INTEGER NOT NULL,
    depth      INTEGER NOT NULL,
    operator   TEXT NOT NULL,
    seed       INTEGER,              -- seeds.position, where its line of first parents began
    ancestry   TEXT NOT NULL,        -- JSON: the position of every seed that it descends from
    parents    TEXT NOT NULL,        -- JSON: ids of individuals
    trees      TEXT NOT NULL,        -- JSON: ids of trees, in team order
    measures   TEXT NOT NULL         -- JSON: means, agent by agent
  ) STRICT;
  CREATE UNIQUE INDEX individuals_by_slot ON individuals (run, generation, slot);

  -- A generation again, column by column, so that sorting and filtering it reads no individual.
  CREATE TABLE digests (
    run        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    generation INTEGER NOT NULL,
    layout     TEXT NOT NULL,        -- JSON: its size, and the names of its figures and functions
    figures    BLOB NOT NULL,        -- for each figure, a little-endian 32-bit float for each slot
    users      BLOB NOT NULL,        -- for each function, a bit for each slot, in whole bytes
    PRIMARY KEY (run, generation)
  ) STRICT;

  -- Worked out when a generation is first grouped. A missing row is only worked out again.
  CREATE TABLE equivalents (
    run        INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    generation INTEGER NOT NULL,
    firsts     TEXT NOT NULL,        -- JSON: for each slot, the first with the same canonical form
    PRIMARY KEY (run, generation)
  ) STRICT;

  CREATE TABLE champions (
    run        INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    individual INTEGER NOT NULL,
    summary    TEXT NOT NULL,        -- JSON
    tests      TEXT NOT NULL         -- JSON: a summary for each scenario of testOn
  ) STRICT;

  CREATE TABLE packs (
    id    INTEGER PRIMARY KEY,
    lines BLOB NOT NULL              -- Brotli of UTF-8 text, a tree to a line
  ) STRICT;

  CREATE TABLE trees (
    id   INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,       -- the first 16 bytes of its text's SHA-256
    pack INTEGER NOT NULL,
    line INTEGER NOT NULL            -- from 0
  ) STRICT;

  CREATE TABLE tree_uses (
    tree INTEGER NOT NULL,
    run  INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    PRIMARY KEY (tree, run)
  ) STRICT, WITHOUT ROWID;

  -- A star holds copies and refers to nothing, so that it outlives its run.
  CREATE TABLE stars (
    individual INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    note       TEXT NOT NULL DEFAULT '',
    starred_at TEXT NOT NULL,        -- ISO 8601
    facts      TEXT NOT NULL,        -- JSON: where it came from, and how it scored
    text       TEXT NOT NULL,        -- a tree file that needs no other
    scenario   TEXT NOT NULL         -- its run's scenario file
  ) STRICT;

  CREATE TABLE workspace (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT;
  `,
  `
  CREATE TABLE games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    played_at     TEXT NOT NULL,     -- ISO 8601
    player        TEXT NOT NULL,
    world         TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    scenario_name TEXT NOT NULL,
    seed          INTEGER NOT NULL,
    company       TEXT NOT NULL,     -- JSON: the names of its allies or opponents, by seat
    blind         INTEGER NOT NULL,  -- 1 if those were hidden from the player
    impressions   TEXT,              -- JSON: what the player then took each for
    summary       TEXT NOT NULL,     -- JSON
    scenario      TEXT NOT NULL,     -- a scenario file
    allies        TEXT NOT NULL,     -- resolved text, or empty
    inputs        TEXT NOT NULL      -- JSON: a tree for each turn
  ) STRICT;

  -- A study holds its own footage, so it outlives its games and any change of rules.
  CREATE TABLE studies (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    key        TEXT NOT NULL UNIQUE, -- random, and on each of its ballots
    title      TEXT NOT NULL,
    created_at TEXT NOT NULL,        -- ISO 8601
    castings   TEXT NOT NULL,        -- JSON: who is in each clip
    footage    TEXT NOT NULL         -- JSON: what judges see of each
  ) STRICT;

  CREATE TABLE ballots (
    study    INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    id       TEXT NOT NULL,
    judge    TEXT NOT NULL,
    saved_at TEXT NOT NULL,          -- ISO 8601
    votes    TEXT NOT NULL,          -- JSON: an answer for each clip
    PRIMARY KEY (study, id)
  ) STRICT;
  `,
  `
  CREATE TABLE experiments (
    id       INTEGER PRIMARY KEY,    -- that of its first run, which all of its runs have as series
    name     TEXT NOT NULL,
    key      TEXT NOT NULL,          -- a hash of all that decides its results
    versions TEXT NOT NULL,          -- JSON: of Espalier and Node
    groups   TEXT NOT NULL           -- JSON: each one's levels, and the id of its run for each repeat
  ) STRICT;
  `,
];

/** The first schema with games, studies and ballots. */
export const SCHEMA_WITH_GAMES = 2;
export const SCHEMA_WITH_EXPERIMENTS = 3;
