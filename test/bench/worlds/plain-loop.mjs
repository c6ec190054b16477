// Plays a module with a tree's decisions written out as JavaScript, and prints its turns a second.
import { createJiti } from 'jiti';

const [file, policy, episodes, turns, settings] = process.argv.slice(2);

const POLICIES = {
  ant(ant) {
    if (ant.FoodAhead()) ant.Move();
    else ant.TurnRight();
  },
  forager(forager) {
    if (forager.FoodAhead()) forager.Move();
    else if (forager.FoodOnLeft()) forager.TurnLeft();
    else if (forager.FoodOnRight()) forager.TurnRight();
    else forager.Move();
  },
  sentinel(guard) {
    const thief = guard.NearestThief();
    if (thief && guard.Chase(thief) !== 'FAILURE') return;
    if (guard.Stamina() < 60) guard.Rest();
    else guard.WalkTo(guard.NextVault());
  },
};

const start = await createJiti(file, { fsCache: false }).import(file, { default: true });
const [decide, given, limit] = [POLICIES[policy], JSON.parse(settings), Number(turns)];
const began = performance.now();
let played = 0;
for (let seed = 0; seed < Number(episodes); seed++) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const simulation = start({ seed, random, settings: given, team: 1 });
  const [agent] = simulation.agents;
  let turn = 0;
  do decide(agent);
  while (!simulation.endTurn() & (++turn < limit));
  simulation.result();
  played += turn;
}
console.log(JSON.stringify({ turnsPerSecond: (1000 * played) / (performance.now() - began) }));
