/** Long work that yields wherever its caller may let other work have a turn, and may then say how much is done. */
export type Steps<Result> = Generator<number | void, Result, void>;

/** `done` is from 0 to 1. */
export type OnProgress = (done: number) => void;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** As `items.map`, with a step for each. */
export function* mapping<Item, Result>(
  items: readonly Item[],
  map: (item: Item, index: number) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    results.push(map(item, index));
    yield results.length / items.length;
  }
  return results;
}

/** Some steps as the part of longer work that lies between two shares of it. */
export function* asPart<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield step.value === undefined ? undefined : from + (to - from) * step.value;
  }
}

/** As `asPart`, for work that reports its own progress. */
export function reportingPart(from: number, to: number, whole?: OnProgress): OnProgress {
  return (done) => whole?.(from + (to - from) * done);
}
