import { readFileSync } from 'node:fs';

import { loadTree } from 'espalier/runtime';

const game = { second: 0, thief: undefined };
const say = (text) => console.log(`${game.second}s: the sentry ${text}`);

class Sentry {
  place = 0;

  Thief() {
    return game.thief;
  }
  PlaceOf(who) {
    return who.place;
  }
  canCatch(whom) {
    return Math.abs(whom.place - this.place) <= 1;
  }
  Catch(whom) {
    say(`catches ${whom.name}`);
    game.thief = undefined;
  }
  Walk(to, task) {
    if (task.isStarting) say(`sets off for ${to}`);
    if (this.place === to) return 'SUCCESS';
    this.place += Math.sign(to - this.place);
    return 'RUNNING';
  }
  haltWalk() {
    say(`stops at ${this.place}`);
  }
}

const tree = loadTree(readFileSync(new URL('sentry.runtime.json', import.meta.url), 'utf8'));
const brain = tree.start(new Sentry(), { params: { rest: 1 } });

for (; game.second < 11; game.second++) {
  if (game.second === 6) game.thief = { name: 'the thief', place: 1 };
  brain.tick(1000 * game.second);
}
console.log('Caught:', String(brain.get('caught')));
