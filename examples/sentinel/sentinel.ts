// A guard keeps thieves from four vaults, in a yard that has no grid. Lengths are in metres.

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Thief {
  readonly name: string;
  x: number;
  y: number;
  hasGold: boolean;
  /** Where it came in, and so where it leaves. */
  readonly gap: Point;
  readonly vault: Point;
}

interface Settings {
  readonly thieves: number;
  readonly thiefSpeed: number;
  readonly sight: number;
}

type Status = 'SUCCESS' | 'FAILURE' | 'RUNNING';

const TURN_SECONDS = 0.25;
const RADIUS = 20;
const [WALK, SPRINT, REACH] = [2, 5, 1];
/** Stamina gained or spent in a second, of 100. */
const [RESTING, WALKING, SPRINTING] = [14, 2, -14];
const MIDDLE: Point = { x: 0, y: 0 };

const onCircle = (radius: number, turns: number): Point => ({
  x: radius * Math.cos(2 * Math.PI * turns),
  y: radius * Math.sin(2 * Math.PI * turns),
});
const VAULTS = [0, 1, 2, 3].map((place) => onCircle(8, (place + 0.5) / 4));

const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Moves for one turn, and says whether that has brought it there. */
function advance(who: { x: number; y: number }, to: Point, speed: number): boolean {
  const share = Math.min(1, (speed * TURN_SECONDS) / distance(who, to));
  who.x += share * (to.x - who.x);
  who.y += share * (to.y - who.y);
  return share === 1;
}

class Yard {
  thieves: Thief[] = [];
  arrived = 0;
  caught = 0;
  stolen = 0;

  constructor(
    readonly settings: Settings,
    private readonly random: () => number,
  ) {}

  endTurn(): boolean {
    const { thieves, thiefSpeed } = this.settings;
    if (this.arrived < thieves && this.random() < TURN_SECONDS / 5) {
      const gap = onCircle(RADIUS, this.random());
      const vault = VAULTS[Math.floor(this.random() * VAULTS.length)] ?? MIDDLE;
      this.thieves.push({ name: `thief ${++this.arrived}`, ...gap, hasGold: false, gap, vault });
    }
    for (const thief of this.thieves) {
      if (!advance(thief, thief.hasGold ? thief.gap : thief.vault, thiefSpeed)) continue;
      if (thief.hasGold) this.remove(thief, 'stolen');
      thief.hasGold = true;
    }
    return this.arrived === thieves && this.thieves.length === 0;
  }

  remove(thief: Thief, fate: 'caught' | 'stolen'): void {
    this.thieves = this.thieves.filter((other) => other !== thief);
    this[fate]++;
  }
}

class Guard {
  x = 0;
  y = 0;
  stamina = 100;
  private next = 0;
  /** A tree may tick several tasks in a turn, and only the first of them gets to move. */
  hasActed = false;

  constructor(private readonly yard: Yard) {}

  Stamina(): number {
    return this.stamina;
  }

  NearestThief(): Thief | undefined {
    return this.nearest(this.yard.thieves);
  }

  Robber(): Thief | undefined {
    return this.nearest(this.yard.thieves.filter(({ hasGold }) => hasGold));
  }

  DistanceTo(thief: Thief): number {
    return distance(this, thief);
  }

  Middle(): Point {
    return MIDDLE;
  }

  NextVault(): Point | undefined {
    return VAULTS[this.next];
  }

  WalkTo(place: Point): Status {
    if (!this.act(WALKING) || !advance(this, place, WALK)) return 'RUNNING';
    if (place === VAULTS[this.next]) this.next = (this.next + 1) % VAULTS.length;
    return 'SUCCESS';
  }

  Chase(thief: Thief): Status {
    if (this.stamina === 0 || !this.yard.thieves.includes(thief)) return 'FAILURE';
    if (this.act(SPRINTING)) advance(this, thief, SPRINT);
    if (distance(this, thief) > REACH) return 'RUNNING';
    this.yard.remove(thief, 'caught');
    return 'SUCCESS';
  }

  Rest(): Status {
    if (this.stamina === 100) return 'SUCCESS';
    this.act(RESTING);
    return 'RUNNING';
  }

  private nearest(thieves: readonly Thief[]): Thief | undefined {
    return thieves
      .filter((thief) => distance(this, thief) <= this.yard.settings.sight)
      .sort((a, b) => distance(this, a) - distance(this, b))[0];
  }

  private act(staminaRate: number): boolean {
    if (this.hasActed) return false;
    this.stamina = Math.max(0, Math.min(100, this.stamina + staminaRate * TURN_SECONDS));
    return (this.hasActed = true);
  }
}

function draw(yard: Yard, guards: readonly Guard[]): object[] {
  const disc = ({ x, y }: Point, radius: number, style: object): object => ({
    shape: 'circle',
    x,
    y,
    radius,
    ...style,
  });
  return [
    disc(MIDDLE, RADIUS, { stroke: 'faint' }),
    ...guards.map((guard) => disc(guard, yard.settings.sight, { fill: 'primary', opacity: 0.1 })),
    ...VAULTS.map(({ x, y }) => ({
      shape: 'rect',
      x: x - 1,
      y: y - 1,
      width: 2,
      height: 2,
      fill: 'warning',
      label: 'A vault',
    })),
    ...yard.thieves.map((thief) =>
      disc(thief, 0.7, { fill: thief.hasGold ? 'warning' : 'bad', label: thief.name }),
    ),
    ...guards.map((guard) =>
      disc(guard, 0.8, { fill: 'primary', label: `Stamina ${Math.round(guard.stamina)}` }),
    ),
  ];
}

export default function start(episode: {
  random: () => number;
  settings: Settings;
  team: number;
}): object {
  const yard = new Yard(episode.settings, episode.random);
  const guards = Array.from({ length: episode.team }, () => new Guard(yard));
  return {
    agents: guards,
    endTurn() {
      for (const guard of guards) guard.hasActed = false;
      return yard.endTurn();
    },
    result: () => ({
      fitness: yard.stolen,
      caught: yard.caught,
      outcome: yard.stolen === 0 ? 'safe' : 'robbed',
    }),
    draw: () => draw(yard, guards),
  };
}
