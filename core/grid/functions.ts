import { finiteFrom, type FunctionSpec } from '../language/vocabulary/vocabulary';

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
