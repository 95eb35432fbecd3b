import { expect, test } from 'vitest';
import { tableStyles } from '../../src/render/styles/tables.ts';

test('the style sheet holds every provider and icon of the tables', async () => {
  await expect(tableStyles()).toMatchFileSnapshot('../../src/render/styles/tables.css');
});
