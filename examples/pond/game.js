import { loadTree } from 'espalier/runtime';

import { draw } from './draw.js';
import { Fish, HEIGHT, somewhere, WIDTH } from './fish.js';

const tree = loadTree(await (await fetch('fish.runtime.json')).text());
// Paste the studio's line here.

const FISH = 6;
const MOST_CRUMBS = 30;
const NAMES = [
  'Amber',
  'Biscuit',
  'Coral',
  'Dapple',
  'Ember',
  'Fig',
  'Ginger',
  'Hazel',
  'Inky',
  'Juniper',
];

const pond = {
  fish: [],
  crumbs: [],
  ripples: [],
  lilies: [
    { name: 'west lily', x: 16, y: 15 },
    { name: 'south lily', x: 38, y: 48 },
    { name: 'east lily', x: 78, y: 20 },
  ],
  heron: undefined,
};
const brains = new Map();
let arrived = 0;

function addFish(place) {
  const fish = new Fish(pond, NAMES[arrived % NAMES.length], arrived++, place);
  pond.fish.push(fish);
  brains.set(fish, tree.start(fish));
}

function addCrumb({ x, y }) {
  if (pond.crumbs.length >= MOST_CRUMBS) return;
  pond.crumbs.push({ name: 'a crumb', x, y });
  pond.ripples.push({ x, y, age: 0 });
}

function playTurn() {
  if (Math.random() < 0.015) addCrumb(somewhere());
  for (const [fish, brain] of brains) {
    brain.tick();
    if (fish.hasLeft) brains.delete(fish);
  }
  pond.fish = [...brains.keys()];
  pond.ripples = pond.ripples.filter(({ age }) => age < 1);
  if (pond.fish.length < FISH) addFish({ x: -4, y: HEIGHT / 2 });
}

const canvas = document.querySelector('canvas');
const placeOf = ({ offsetX, offsetY }) => ({
  x: (offsetX * WIDTH) / canvas.clientWidth,
  y: (offsetY * HEIGHT) / canvas.clientHeight,
});
canvas.addEventListener('pointermove', (event) => {
  pond.heron = { name: 'the heron', ...placeOf(event) };
});
canvas.addEventListener('pointerleave', () => (pond.heron = undefined));
canvas.addEventListener('click', (event) => {
  const { x, y } = placeOf(event);
  for (let count = 0; count < 3; count++)
    addCrumb({ x: x + 8 * Math.random() - 4, y: y + 8 * Math.random() - 4 });
});

while (pond.fish.length < FISH) addFish(somewhere());
// Unlike an animation frame, a timer still fires while the studio's tab is in front.
setInterval(playTurn, tree.turnMs);

let drawnAt = 0;
requestAnimationFrame(function frame(now) {
  draw(canvas.getContext('2d'), pond, Math.min(0.1, (now - drawnAt) / 1000));
  drawnAt = now;
  requestAnimationFrame(frame);
});
