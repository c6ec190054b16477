import { expect, test } from 'vitest';

import { opponentOf } from '#core/worlds/arena/scenario/opponents';

import { bot, BOTS } from '../support';

// The core reads no files, so it carries a copy. `npx vitest run stock-bots -u` brings that up to date.
test('the bots that a scenario can name are those of the examples', async () => {
  const texts = BOTS.map((name) => [name, opponentOf(name, bot(name)).tree.trimEnd().split('\n')]);
  await expect(`${JSON.stringify(Object.fromEntries(texts), undefined, 2)}\n`).toMatchFileSnapshot(
    '../../../../../core/worlds/arena/scenario/stock-bots.json',
  );
});
