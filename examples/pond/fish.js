export const WIDTH = 96;
export const HEIGHT = 60;

const TURN_SECONDS = 0.1;
const REACH = 3;
const STREAM = { x: WIDTH + 8, y: HEIGHT / 2 };

export const somewhere = () => ({
  x: 6 + (WIDTH - 12) * Math.random(),
  y: 6 + (HEIGHT - 12) * Math.random(),
});

/** The agent. It has a method for each function of pond.json. */
export class Fish {
  hasLeft = false;

  constructor(pond, name, number, { x, y }) {
    Object.assign(this, { pond, name, number, x, y });
  }

  Heron() {
    return this.pond.heron;
  }
  Crumb() {
    return this.nearestOf(this.pond.crumbs);
  }
  Lily() {
    return this.nearestOf(this.pond.lilies);
  }
  Friend() {
    return this.nearestOf(this.pond.fish.filter((other) => other !== this));
  }
  DistanceTo({ x, y }) {
    return Math.round(10 * Math.hypot(x - this.x, y - this.y)) / 10;
  }

  SwimTo(where, speed) {
    const distance = this.DistanceTo(where);
    if (distance < REACH / 2) return 'SUCCESS';
    const share = Math.min(1, (speed * TURN_SECONDS) / distance);
    this.x += share * (where.x - this.x);
    this.y += share * (where.y - this.y);
    return 'RUNNING';
  }
  Wander(task) {
    if (task.isStarting) this.goal = somewhere();
    return this.SwimTo(this.goal, 8);
  }
  Leave() {
    const status = this.SwimTo(STREAM, 14);
    this.hasLeft = status === 'SUCCESS';
    return status;
  }

  canEat(what) {
    return this.pond.crumbs.includes(what) && this.DistanceTo(what) < REACH;
  }
  Eat(what) {
    this.pond.crumbs = this.pond.crumbs.filter((crumb) => crumb !== what);
    this.Blow();
  }
  Blow() {
    this.pond.ripples.push({ x: this.x, y: this.y, age: 0 });
  }

  nearestOf(things) {
    return things.toSorted((a, b) => this.DistanceTo(a) - this.DistanceTo(b))[0];
  }
}
