import type { PlacedCard } from '#core/drawing/layout';
import type { Site } from '#core/language/edits/outline';
import type { Random } from '#core/random';

/** Options for a layout that needs no fonts. */
export const DRAWING = {
  foldArguments: true,
  collapsed: new Set<number>(),
  agentNoun: 'survivor',
  textWidth: (text: string) => 7 * text.length,
};

const folded = (site: Site): Site[] => [site, ...site.children.flatMap(folded)];

/** The nodes that can be seen on a card. */
export const sitesOn = ({ card }: PlacedCard) =>
  [...card.bands, card].flatMap(({ site, pills }) => [site, ...pills.flatMap(folded)]);

/** The ids of the cards that cover part of another. */
export function overlapping(cards: readonly PlacedCard[]) {
  const overlap = (a: PlacedCard, b: PlacedCard) =>
    a.x < b.x + b.card.width &&
    b.x < a.x + a.card.width &&
    a.y < b.y + b.card.height &&
    b.y < a.y + a.card.height;
  return cards
    .filter((a) => cards.some((b) => a !== b && overlap(a, b)))
    .map(({ card }) => card.id);
}

/** An action tree with so many leaves, mostly of `IfElse` within `IfElse`. */
export function randomCasesText(random: Random, leaves: number): string {
  if (leaves === 1) return random.pick(['Wait', 'LookLeft', '(GoTo NearestExit)']);
  const cut = random.chance(0.5) ? 1 : 1 + random.below(leaves - 1);
  const branches = [cut, leaves - cut].map((count) => randomCasesText(random, count));
  const condition = random.pick(['AmIHurt', '(Not ExitKnown)', '(Greater (Ammo Me) 3)']);
  const head = random.chance(0.8) ? `IfElse ${condition}` : 'Do';
  return `(${head} ${branches.join(random.pick([' ', '\n  ']))})`;
}
