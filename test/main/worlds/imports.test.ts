import { relative } from 'node:path';

import { expect, test } from 'vitest';

import { codeOf } from '#main/worlds/imports';
import { folderWith } from '#test/support/folders';

const STRAYS = { 'analysis.py': '', 'exported.ts': '', 'run.log': '' };

test.each([
  [
    ['python3', 'a.py'],
    {
      'a.py': 'import os, b as c\nfrom p.q import (\n r,\n)',
      'b.py': '',
      'p/__init__.py': '',
      'p/q.py': 'from . import s',
      'p/s.py': '',
    },
  ],
  [
    ['python3', '-m', 'p'],
    { 'p/__init__.py': '', 'p/__main__.py': 'from .b import *', 'p/b.py': '' },
  ],
  [
    ['python3', 'a.py'],
    { 'a.py': 'import sys; sys.path.insert(0, "lib")\nimport b', 'lib/b.py': '' },
  ],
  [
    ['python3', 'sim/a.py'],
    {
      'sim/a.py': 'sys.path.append(str(Path(__file__).parent.parent / "src" / "py"))\nimport b',
      'src/py/b.py': '',
    },
  ],
  [
    ['./go'],
    { go: '#!/bin/sh\nexec python3 "sim/a.py" 2> run.log', 'sim/a.py': 'import b', 'sim/b.py': '' },
  ],
  [
    ['node', 'a.mjs'],
    {
      'a.mjs': 'import "./b"; await import(`./d`)',
      'b.ts': "require('./c.json')",
      'c.json': '',
      'd/index.js': '',
    },
  ],
  [['tsx', 'a.ts'], { 'a.ts': "import { b } from '@/b'", 'src/b.ts': '' }],
  [
    ['node', 'a.mjs'],
    {
      'a.mjs': "const MAP = new URL('./maps/a.txt', import.meta.url);\nreadFileSync(MAP);",
      'maps/a.txt': '',
    },
  ],
  [
    ['python3', 'a.py'],
    { 'a.py': 'LOG = "run.log"\nrows = open("a.csv")\nopen(LOG, "a")', 'a.csv': '' },
  ],
  [['python3', 'a.py'], { 'a.py': 'count = open("run.log").read()\nopen("run.log", "w")' }],
])(
  'the code of %j is all that it imports and reads, and nothing else in its folder',
  (command, code) => {
    const aliases = '{ "compilerOptions": { "paths": { "@/*": ["src/*"] } } } // aliases';
    const folder = folderWith({ ...STRAYS, 'tsconfig.json': aliases, ...code });
    const found = codeOf(folder, { command, files: [], timeout: 1 }, 100).map((path) =>
      relative(folder, path).replaceAll('\\', '/'),
    );
    expect(new Set(found)).toEqual(new Set(Object.keys(code)));
  },
);
