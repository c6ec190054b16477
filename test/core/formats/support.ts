import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

import { required } from '#core/errors';
import type { ImportChoices } from '#core/formats/foreign-names';
import { importTree } from '#core/formats/importing';
import type { TreeDocument } from '#core/language/checking/document';
import { printProgram } from '#core/language/program/print';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { Vocabulary } from '#core/language/vocabulary/vocabulary';
import { deriveSeed } from '#core/random';
import { parseTreeFile, VOCABULARIES } from '#core/worlds/registry';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

export const read = (file: string): SourceFile => ({ file, text: readFileSync(file, 'utf8') });

export const readBeside = (path: string, from: string) => read(join(dirname(from), path));

/** Every shipped file that holds a tree. */
export const EXAMPLES: readonly TreeDocument[] = readdirSync('examples', {
  recursive: true,
  encoding: 'utf8',
})
  .filter((name) => name.endsWith('.bt'))
  .map((name) => parseTreeFile(read(join('examples', name)), readBeside))
  .filter(({ trees }) => trees.length > 0);

/** Programs of each world in turn, with every function, declaration and mark. */
export function randomDocuments(seed: number, count: number): TreeDocument[] {
  const vocabularies = [...VOCABULARIES, AWKWARD];
  return Array.from({ length: count }, (_, index) => {
    const random = propertyRandom(deriveSeed(seed, index));
    const vocabulary = required(vocabularies[index % vocabularies.length]);
    const shape = { team: 1 + random.below(2), depth: 3 + random.below(4) };
    return parseAny(printProgram(randomProgram(vocabulary, random, shape)));
  });
}

/** The vocabularies of users' own games, by the paths that trees give. */
const OWN_WORLDS = {
  ...Object.fromEntries(
    EXAMPLES.flatMap(({ vocabulary: { world, source } }) => (source ? [[world, source.text]] : [])),
  ),
  'awkward.json': read('test/fixtures/awkward-vocabulary.json').text,
};

export const parseAny = (text: string): TreeDocument => parse(text, OWN_WORLDS);

const openWorld = (path: string): Vocabulary => parseAny(`(world "${path}")`).vocabulary;

export const AWKWARD = openWorld('awkward.json');

export function imported(text: string, choices?: ImportChoices): string {
  return importTree({ file: 'theirs', text }, VOCABULARIES, { openWorld, ...choices });
}

/** A tree file's forms, a line each and without comments. */
export const flat = (text: string): string => printProgram(parse(text)).trimEnd();

export const TSC = resolve('node_modules/typescript/bin/tsc');
