import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { applyEdits, modify } from 'jsonc-parser';

import { InputError } from '#core/errors';
import { listed } from '#core/wording';

import { explained } from '../../service/files/disk';
import type { Files } from '../../service/files/files';
import { describeGym, gymWorld } from './gym';

export const WORLD_KINDS = ['module', 'python', 'gym'] as const;

export interface NewWorld {
  readonly kind: (typeof WORLD_KINDS)[number];
  readonly folder: string;
  /** Of a Gymnasium environment. */
  readonly id?: string;
  /** A program on the PATH, or the path of one. */
  readonly python?: string;
}

const USUAL_PYTHON = process.platform === 'win32' ? 'python' : 'python3';

/** Writes new worlds from the files that the package comes with. */
export class WorldCreator {
  /** `beside` is any file in the folder of the built Node side. */
  constructor(
    private readonly files: Files,
    private readonly beside: URL | string = import.meta.url,
  ) {}

  /** Gives the real path of its first tree. It replaces nothing, and trusts nothing. */
  async create(request: NewWorld): Promise<string> {
    return join(this.write(request.folder, await this.contentsFor(request)), 'tree.bt');
  }

  /** Copies one of the folders of `examples`, and gives the copy's real path. */
  copyExample(name: string, folder: string): string {
    const examples = readdirSync(this.shipped('examples'), { withFileTypes: true });
    if (!examples.some((each) => each.isDirectory() && each.name === name))
      throw new InputError(`There is no folder of examples called ${name}.`);
    const entries = readdirSync(this.shipped(`examples/${name}`), { withFileTypes: true }).filter(
      (each) => each.isFile(),
    );
    return this.write(
      folder,
      this.copiesOf(`examples/${name}`, ...entries.map((each) => each.name)),
    );
  }

  private async contentsFor({
    kind,
    id,
    python: given = USUAL_PYTHON,
  }: NewWorld): Promise<Record<string, string>> {
    if (kind === 'module')
      return this.copiesOf('templates', 'world.json', 'simulator.mjs', 'tree.bt');
    // Links stay as they are, since a virtual environment is known by the one that leads to its Python.
    const python = /[/\\]/.test(given) ? resolve(this.files.locate('.'), given) : given;
    if (kind === 'python') {
      const copies = this.copiesOf('templates', 'world.json', 'simulator.py', 'tree.bt');
      const text = copies['world.json'] ?? '';
      const command = `{ "command": [${JSON.stringify(python)}, "simulator.py"] }`;
      const edits = modify(text, ['simulator'], null, {}).map((edit) => ({
        ...edit,
        content: command,
      }));
      return {
        ...copies,
        'world.json': applyEdits(text, edits),
        ...this.copiesOf('python', 'espalier.py'),
      };
    }
    if (!id?.trim()) throw new InputError('Name the Gymnasium environment, such as CartPole-v1.');
    const description = await describeGym(
      python,
      this.shipped('python/espalier_gym.py'),
      id.trim(),
    );
    const { vocabulary, simulator, tree } = gymWorld(id.trim(), python, description);
    return {
      'world.json': laidOut(vocabulary),
      'simulator.py': simulator,
      'tree.bt': tree,
      ...this.copiesOf('python', 'espalier.py', 'espalier_gym.py'),
    };
  }

  private write(folder: string, contents: Readonly<Record<string, string>>): string {
    const real = this.files.locate(folder);
    const taken = Object.keys(contents).filter((name) => existsSync(join(real, name)));
    if (taken.length > 0)
      throw new InputError(
        `${folder} already holds ${listed(taken)}, so nothing was written. Choose another folder.`,
      );
    explained('write', folder, () => {
      if (existsSync(real) && !statSync(real).isDirectory())
        throw new Error('it is a file, and not a folder');
      mkdirSync(real, { recursive: true });
    });
    for (const [name, text] of Object.entries(contents)) this.files.write(join(real, name), text);
    return real;
  }

  private shipped(path: string): string {
    return fileURLToPath(new URL(`../../${path}`, this.beside));
  }

  private copiesOf(folder: string, ...names: string[]): Record<string, string> {
    return Object.fromEntries(
      names.map((name) => [name, readFileSync(this.shipped(`${folder}/${name}`), 'utf8')]),
    );
  }
}

/** A line for each key, and for each function. */
function laidOut(vocabulary: object): string {
  const inline = (value: unknown): string =>
    JSON.stringify(value, undefined, 1)
      .replaceAll(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replaceAll(/\n */g, ' ');
  const lines = Object.entries(vocabulary).map(([key, value]: [string, unknown]) =>
    key === 'functions' && Array.isArray(value)
      ? `  "${key}": [\n${value.map((each) => `    ${inline(each)}`).join(',\n')}\n  ]`
      : `  "${key}": ${inline(value)}`,
  );
  return `{\n${lines.join(',\n')}\n}\n`;
}
