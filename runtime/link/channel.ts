import { InputError } from '#core/errors';
import { LINK_VERSION, type Orders, passText, replyText, type Report } from '#core/live/protocol';

import { platform, randomId, signature } from './platform.js';

const ADDRESS = /^(http:\/\/(?:127\.0\.0\.1|localhost):\d+\/)#([\w-]+)$/;
const TIMEOUT_MS = 5000;

/** Exchanges with the studio. It sends no report to, and takes no orders from, one that lacks the token. */
export class Channel {
  private readonly url: string;
  private readonly token: string;
  private pass: string | undefined;
  private lastWarning = '';

  constructor(address: unknown) {
    const [, url, token] = (typeof address === 'string' && ADDRESS.exec(address)) || [];
    if (!url || !token) {
      throw new InputError(
        "link takes the address that the studio's Live link pane shows, which is on this machine and ends in a token.",
      );
    }
    [this.url, this.token] = [url, token];
    if (!platform.crypto.subtle) this.warn('It needs a page from localhost, or one sent by HTTPS.');
  }

  /** It gives nothing if the studio cannot be reached, and never rejects. */
  async exchange(report: () => Report): Promise<Orders | undefined> {
    try {
      this.pass ??= await this.askForPass();
      const orders = this.pass && (await this.post(this.pass, JSON.stringify(report())));
      if (orders) return orders;
    } catch {
      // An absent studio is the usual case, and no concern of the game's.
    }
    this.pass = undefined;
    return undefined;
  }

  private async askForPass(): Promise<string | undefined> {
    const { challenge } = (await this.post('', '')) ?? {};
    return challenge && signature(this.token, passText(challenge));
  }

  private async post(pass: string, body: string): Promise<Orders | undefined> {
    const nonce = randomId();
    const response = await platform.fetch(`${this.url}?nonce=${nonce}&token=${pass}`, {
      method: 'POST',
      body,
      signal: platform.AbortSignal.timeout(TIMEOUT_MS),
      redirect: 'error',
    });
    const reply = await response.text();
    if (!response.ok) return undefined;
    const [signed, json = ''] = reply.split('\n', 2);
    if (signed !== (await signature(this.token, replyText(nonce, json))))
      return this.warn(`What answers at ${this.url} has another token. Copy the line again.`);
    const orders = JSON.parse(json) as Orders;
    if (orders.version === LINK_VERSION) return orders;
    return this.warn('The game and the studio need the same version of the espalier package.');
  }

  private warn(problem: string): undefined {
    if (problem !== this.lastWarning)
      platform.console.warn(`Espalier's live link cannot connect. ${problem}`);
    this.lastWarning = problem;
    return undefined;
  }
}
