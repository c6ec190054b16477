import { taskOf } from '../language/vocabulary/tasks';
import {
  finiteFrom,
  type FunctionSpec,
  type Phrase,
  type Slot,
  tableOf,
} from '../language/vocabulary/vocabulary';

// Entries for the vocabulary of any world that is played on a grid.

export const DISTANCE: FunctionSpec = {
  name: 'Distance',
  type: 'number',
  slots: [
    { label: 'from', type: 'position' },
    { label: 'to', type: 'position' },
  ],
  origin: 'thesis',
  help: 'The Manhattan distance between two cells.',
  facts: { range: finiteFrom(0), whole: true, metric: true },
};

export const CELL: FunctionSpec = {
  name: 'Cell',
  type: 'position',
  slots: [
    { label: 'x', type: 'number' },
    { label: 'y', type: 'number' },
  ],
  origin: 'added',
  canBeMissing: true,
  // It can give away a fixed place, such as an exit.
  onRequest: true,
  help: 'The cell at x and y, rounded. Missing outside the map.',
};

const where = (label: string): Slot => ({ label, type: 'position' });
const cells = (label: string): Slot => ({ label, type: 'number' });

export const MOVEMENT_TASKS = tableOf({
  Reach: taskOf(
    undefined,
    [where('to')],
    'Walks until it stands on the cell that it was given as it started. Fails if it knows of no route.',
    { aliases: ['Move To', 'Navigate To'] },
  ),
  Follow: taskOf(
    undefined,
    [where('to'), cells('within')],
    'Walks towards a place that may move, until that is within so many cells. Fails if the place goes missing or there is no route.',
    { aliases: ['Chase', 'Pursue'], facts: { maintains: true } },
  ),
  Flee: taskOf(
    undefined,
    [where('from'), cells('until')],
    'Steps away from a place that may move, until that is so many cells off or goes missing. Fails if it is missing at the start.',
    { facts: { maintains: true } },
  ),
  LookAround: taskOf(undefined, [], 'Turns clockwise through a full circle.', {
    aliases: ['Scan'],
  }),
});

export const GRID_PHRASES: Readonly<Record<string, Phrase>> = {
  Distance: 'the distance from {from} to {to}',
  Cell: 'the cell ({x}, {y})',
  Reach: 'walk all the way to {to}',
  Follow: 'follow {to} to within {within} cells',
  Flee: 'flee from {from} until that is {until} cells off',
  LookAround: 'look all around',
};
