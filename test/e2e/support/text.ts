import type { Page } from '@playwright/test';

import { openFile } from './editor';
import { expect, type Studio } from './studio';

/** The text pane, with a file of the studio's folder open in it. */
export class TextPane {
  readonly page: Page;

  constructor(
    private readonly studio: Studio,
    private readonly file: string,
  ) {
    this.page = studio.page;
  }

  static async open(studio: Studio, text: string, file = 'a.bt') {
    studio.write(file, text);
    await openFile(studio.page, file);
    const pane = new TextPane(studio, file);
    await studio.page.locator('.text-editor .view-line').first().waitFor();
    await pane.press('Alt+t');
    await expect(studio.page.locator('.text-editor .monaco-editor.focused')).toBeVisible();
    return pane;
  }

  get suggestions() {
    return this.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
  }

  get problems() {
    return this.page.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  }

  word(text: string, index = 0) {
    return this.page.locator('.text-editor .view-line span span', { hasText: text }).nth(index);
  }

  /** Moves the mouse to just after a word's first letter. Words of one colour share an element. */
  async point(text: string, index = 0) {
    const run = this.word(text, index);
    let place = { x: 0, y: 0 };
    // Monaco draws a line afresh whenever a mark on it changes, which may happen between two looks.
    await expect(async () => {
      const at = await run.evaluate((element, word) => {
        const [{ left, top, width }, content] = [
          element.getBoundingClientRect(),
          element.textContent,
        ];
        const middle = left + ((content.indexOf(word) + 0.5) * width) / content.length;
        // Mouse events carry whole pixels. This one is past the letter's middle, and short of its
        // end, where the cursor would cover it.
        const [x, y] = [Math.floor(middle + 1.5), top + 8];
        return { x, y, isUncovered: document.elementFromPoint(x, y) === element };
      }, text);
      expect(at.isUncovered).toBe(true);
      // Not `hover`, which on a second try scrolls the text sideways from under the pointer.
      await this.page.mouse.move(at.x, at.y);
      place = at;
    }).toPass({ timeout: 20_000 });
    return place;
  }

  /** Puts the cursor in a word. */
  async click(text: string, index = 0) {
    const { x, y } = await this.pressButtonOn(text, 'left', index);
    const distance = async () => {
      const cursor = await this.page.locator('.text-editor .cursor').boundingBox();
      return cursor ? Math.hypot(cursor.x - x, cursor.y + cursor.height / 2 - y) : Infinity;
    };
    await expect.poll(distance).toBeLessThan(4.5);
  }

  async pressButtonOn(text: string, button: 'left' | 'right', index = 0) {
    const place = await this.point(text, index);
    await this.page.mouse.down({ button });
    await this.page.mouse.up({ button });
    return place;
  }

  async chooseFromMenu(text: string, item: string) {
    await this.click(text);
    await this.pressButtonOn(text, 'right');
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string) {
    await this.page.keyboard.type(text);
  }

  /** Types the start of a name, and accepts the suggestion that comes first. */
  async complete(typed: string, name: string, key = 'Enter') {
    await this.type(typed);
    await expect(this.suggestions.first()).toHaveText(name);
    await expect(this.suggestions.first().locator('.highlight')).toHaveText(typed.replace('(', ''));
    await this.press(key);
  }

  /** Saves, and compares every byte. */
  async expectText(text: string) {
    await expect(async () => {
      await this.press('Control+s');
      await expect.poll(() => this.studio.read(this.file), { timeout: 1000 }).toBe(text);
    }).toPass({ timeout: 10_000 });
  }
}
