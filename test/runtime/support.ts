import { exportTree } from '#core/formats/exporting';
import type { TreeDocument } from '#core/language/checking/document';
import { parseTreeFile } from '#core/worlds/registry';

import { loadTree, type Tree } from '../../runtime/runtime';

const door = { label: 'which', type: 'door' };

const VOCABULARY = JSON.stringify({
  turnSeconds: 1,
  types: ['door'],
  functions: [
    { name: 'A', type: 'task' },
    { name: 'B', type: 'task' },
    { name: 'Guard', type: 'task', slots: [door] },
    {
      name: 'Bake',
      type: 'task',
      slots: [
        { label: 'minutes', type: 'number', default: 12 },
        { label: 'heat', type: 'number', direction: 'output' },
        { label: 'dish', type: 'text' },
      ],
    },
    { name: 'Step', type: 'action' },
    { name: 'Open', type: 'action', slots: [door], canFail: true },
    { name: 'Pay', type: 'action', slots: [{ label: 'sum', type: 'number' }] },
    { name: 'Say', type: 'action', slots: [{ label: 'words', type: 'text' }] },
    { name: 'P', type: 'condition' },
    { name: 'Q', type: 'condition', canBeMissing: true },
    { name: 'Door', type: 'door', canBeMissing: true },
    { name: 'Behind', type: 'door', slots: [door], canBeMissing: true },
    { name: 'Gap', type: 'number', slots: [door, door], canBeMissing: true },
    { name: 'Word', type: 'text', canBeMissing: true },
    { name: 'Anything', type: 'value' },
    { name: 'valueOf', type: 'number' },
  ],
});

/** A tree of a small game. Its first line is the file's first. */
export function gameDocument(text: string, used = ''): TreeDocument {
  return parseTreeFile({ file: 'trees/a.bt', text: `(world "game.json") ${text}` }, (path) => ({
    file: `trees/${path}`,
    text: path === 'game.json' ? VOCABULARY : `(world "game.json") ${used}`,
  }));
}

export const exported = (text: string, used?: string): string =>
  exportTree(gameDocument(text, used), 'runtime');

export const loaded = (text: string, used?: string): Tree => loadTree(exported(text, used));
