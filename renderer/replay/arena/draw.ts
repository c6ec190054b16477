import type { Point } from '#core/tracing/decision';
import type { Frame, Replay } from '#core/worlds/arena/replay';
import { MAP_SYMBOLS, type PickupName, type Settings } from '#core/worlds/arena/settings';

import { Brush, union } from '../brush';
import type { Layer, Viewing } from '../film';
import { awaited, burst, fallen, PICKUP_GLYPHS, player as playerGlyph, ring } from './glyphs';
import { currentLook, type Ink, inkOfSeat } from './inks';
import { drawDamage, drawTag } from './tags';

export const LAYERS: readonly Layer[] = [
  { id: 'sight', label: 'Field of view', shownAtFirst: true },
  { id: 'arena.known', label: 'Known cells', shownAtFirst: false },
  { id: 'noticed', label: 'Where others were last noticed', shownAtFirst: false },
  { id: 'route', label: 'Planned route', shownAtFirst: false },
  { id: 'arena.trail', label: 'Trail', shownAtFirst: true },
  { id: 'names', label: 'Names and life', shownAtFirst: true },
];

/** In CSS pixels. */
const SMALLEST = { ruledCell: 6, player: 11, pickup: 10 };
/** In turns. A shot lasts one, which is too short to be seen. */
const LINGERS = { shot: 4, death: 25, arrival: 5, trail: 14 };

export const sizeOf = ({ map }: Settings): { width: number; height: number } => ({
  width: map[0]?.length ?? 0,
  height: map.length,
});

function respawnOf({ weapons, items }: Settings, kind: PickupName): number {
  return { ...weapons, ...items }[kind].respawn;
}

/** Draws walls and pits, and gives the brush for whatever goes on them. */
export function drawGround(
  context: CanvasRenderingContext2D,
  scale: number,
  settings: Settings,
): Brush<Ink> {
  const { inks } = currentLook();
  const brush = new Brush(context, scale, sizeOf(settings), inks);
  const cells = settings.map.join('');
  brush.cover(inks('floor'), inks('edge'));
  if (scale >= SMALLEST.ruledCell) brush.rule(inks('grid'));
  brush.shade(inks('pit'), (cell) => cells[cell] === MAP_SYMBOLS.pit);
  brush.shade(inks('edge'), (cell) => cells[cell] === MAP_SYMBOLS.wall);
  return brush;
}

/** Draws one turn of a match, from the ground up. */
export class Picture {
  private readonly brush: Brush<Ink>;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly scale: number,
    private readonly replay: Replay,
    private readonly frame: Frame,
  ) {
    this.brush = drawGround(context, scale, replay.settings);
  }

  draw({ layers, agent }: Viewing): void {
    const seats = [...this.frame.players.keys()];
    const viewers = seats.filter((seat) =>
      agent === undefined ? seat < this.replay.team : seat === agent,
    );
    this.knowledge(viewers, layers);
    if (layers.has('arena.trail')) for (const seat of seats) this.trail(seat);
    this.pickups();
    for (const seat of viewers) this.intent(seat, layers);
    this.deaths();
    this.shots();
    for (const seat of seats) this.player(seat);
    if (!layers.has('names')) return;
    this.damage();
    for (const seat of seats) this.tag(seat);
  }

  private inkOf(seat: number): string {
    return this.brush.inks(inkOfSeat(seat));
  }

  /** Draws what happened on `turn`, the fainter the longer ago that was. */
  private fading(turn: number, lasts: number, draw: (age: number) => void): void {
    const age = this.frame.turn - turn;
    if (age < 0 || age >= lasts) return;
    this.context.globalAlpha = 1 - age / lasts;
    draw(age);
    this.context.globalAlpha = 1;
  }

  private knowledge(seats: readonly number[], layers: Viewing['layers']): void {
    const { brush } = this;
    const viewers = this.frame.players.filter((_, seat) => seats.includes(seat));
    const visible = union(viewers.map((viewer) => viewer.visible));
    if (layers.has('arena.known')) {
      const known = union(viewers.map((viewer) => viewer.known));
      brush.shade(brush.inks('unknown'), (cell) => known[cell] === 0 && visible[cell] === 0);
    }
    if (layers.has('sight')) brush.shade(brush.inks('sight'), (cell) => visible[cell] === 1);
  }

  private trail(seat: number): void {
    const { replay, frame, brush } = this;
    for (let turn = frame.turn; turn > frame.turn - LINGERS.trail; turn--) {
      const [from, to] = [replay.cellAt(seat, turn - 1), replay.cellAt(seat, turn)];
      if (!from || !to) return;
      this.fading(turn, LINGERS.trail, () => brush.line(`${this.inkOf(seat)}70`, [from, to], 0.3));
    }
  }

  private pickups(): void {
    for (const spot of this.frame.spots) {
      const { kind, dueIn } = spot;
      const glyph =
        dueIn > 0
          ? awaited(kind, 1 - dueIn / respawnOf(this.replay.settings, kind))
          : PICKUP_GLYPHS[kind];
      this.brush.stamp(glyph, spot, 0, SMALLEST.pickup);
    }
  }

  private intent(seat: number, layers: Viewing['layers']): void {
    const me = this.frame.players[seat];
    if (!me?.isAlive) return;
    if (layers.has('route')) this.brush.line(this.inkOf(seat), [me, ...me.route], 0.16, 0.3);
    if (!layers.has('noticed')) return;
    for (const [other, cell] of me.noticed.entries())
      if (cell) this.brush.stamp(ring(inkOfSeat(other), 0.85), cell, 0, SMALLEST.player);
  }

  private deaths(): void {
    for (const event of this.replay.events) {
      if (event.kind !== 'frag') continue;
      const ink = inkOfSeat(event.victim);
      this.fading(event.turn, LINGERS.death, () =>
        this.brush.stamp(fallen(ink), event.cell, 0, SMALLEST.player),
      );
      this.fading(event.turn, LINGERS.arrival, (age) =>
        this.brush.stamp(ring(ink, 1 + age / 2), event.cell, 0, SMALLEST.player),
      );
    }
  }

  private shots(): void {
    const { brush } = this;
    for (const { turn, player, from, to, victim } of this.replay.shots) {
      this.fading(turn, LINGERS.shot, (age) => {
        if (victim === undefined) return brush.line(this.inkOf(player), [from, to], 0.1, 0.35);
        brush.line(this.inkOf(player), [from, to], 0.24);
        if (age < 2) brush.stamp(burst(inkOfSeat(player)), to, 0, SMALLEST.player);
      });
    }
  }

  /** Hits in quick succession are added up, so that their figures do not cover each other. */
  private damage(): void {
    const { replay, frame } = this;
    const recent = replay.shots.filter(
      ({ turn }) => turn <= frame.turn && turn > frame.turn - LINGERS.shot,
    );
    for (const [seat, victim] of frame.players.entries()) {
      const hits = recent.filter((shot) => shot.victim === seat);
      const last = hits.at(-1);
      if (!last) continue;
      const damage = hits.reduce((sum, hit) => sum + hit.damage, 0);
      this.fading(last.turn, LINGERS.shot, (age) =>
        drawDamage(this.context, this.scale, this.inkOf(seat), victim, damage, age),
      );
    }
  }

  private player(seat: number): void {
    const { replay, frame, brush } = this;
    const me = frame.players[seat];
    if (!me?.isAlive) return;
    const eighths = (Math.atan2(me.aim.y, me.aim.x) * 4) / Math.PI;
    brush.stamp(playerGlyph(inkOfSeat(seat), seat >= replay.team), me, eighths, SMALLEST.player);
    for (let turn = frame.turn; turn > Math.max(-1, frame.turn - LINGERS.arrival); turn--) {
      if (replay.cellAt(seat, turn - 1)) continue;
      this.fading(turn, LINGERS.arrival, (age) =>
        brush.stamp(ring(inkOfSeat(seat), 2.2 - age * 0.3), me, 0, SMALLEST.player),
      );
      return;
    }
  }

  private tag(seat: number): void {
    const { context, scale, replay, frame } = this;
    const player = frame.players[seat];
    if (!player?.isAlive) return;
    const pixels = scale / devicePixelRatio;
    const isCrowding = ({ x, y }: Point, other: number): boolean =>
      Math.abs(x - player.x) * pixels < 50 &&
      (player.y - y) * pixels < 36 &&
      (y < player.y || (y === player.y && other < seat));
    const hasRoomBelow = (replay.settings.map.length - player.y) * pixels > 30;
    const isBelow =
      player.y * pixels < 24 ||
      (hasRoomBelow &&
        frame.players.some((other, index) => other.isAlive && isCrowding(other, index)));
    drawTag(context, scale, replay.settings, {
      name: replay.names[seat] ?? '',
      ink: this.inkOf(seat),
      player,
      isBelow,
    });
  }
}
