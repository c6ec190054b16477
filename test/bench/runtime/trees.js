// Trees that all three libraries can run with one meaning. A leaf is a method's name, and any other
// node is a list that starts with "sequence", "selector" or "not". Both lists resume a running child.

const GUARD = [
  'selector',
  ['sequence', 'IsHurt', ['not', 'IsSafe'], 'Flee', 'Heal'],
  [
    'sequence',
    'IsEnemySeen',
    ['selector', ['sequence', 'IsInRange', 'IsLoaded', 'Shoot'], 'Reload', 'Chase'],
  ],
  ['sequence', 'IsNoiseHeard', 'Approach', 'Look'],
  ['sequence', 'Walk', 'Rest'],
];

/** Selectors and sequences by turns, where a condition guards each sequence. */
function layered(levels, path = '') {
  if (levels === 0) return `Act${path}`;
  const branches = [0, 1, 2].map((index) => [
    'sequence',
    `Is${path}${index}`,
    layered(levels - 1, `${path}${index}`),
  ]);
  return ['selector', ...branches];
}

/** `runs` says whether an action may give RUNNING. */
export const CASES = [
  { name: 'a guard whose actions end at once', tree: GUARD, runs: false, agents: 1 },
  { name: 'a guard whose actions take time', tree: GUARD, runs: true, agents: 1 },
  { name: '1,000 such guards', tree: GUARD, runs: true, agents: 1000 },
  { name: 'a large tree', tree: layered(4), runs: true, agents: 1 },
];

export const isLeaf = (node) => typeof node === 'string';
export const isCondition = (leaf) => leaf.startsWith('Is');
export const leavesOf = (node) => (isLeaf(node) ? [node] : node.slice(1).flatMap(leavesOf));
export const sizeOf = (node) =>
  isLeaf(node) ? 1 : node.slice(1).reduce((size, child) => size + sizeOf(child), 1);
