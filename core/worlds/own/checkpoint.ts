import type { AgentDriver } from '../agents/driver';
import type { Steps } from '../agents/steps';
import { ControllerState } from '../controllers/controller-state';
import { TaskController } from '../controllers/tasks';

/** All that a driver remembers between two turns, so that it can play a turn again. */
export class Checkpoint {
  private readonly state: ControllerState;
  /** A task tree's plan lasts only a turn, and each of its actions saves its own. */
  private readonly keepsPlan: boolean;
  private turn = 0;
  private steps: Steps | undefined = undefined;
  private restorePlan: (() => void) | undefined = undefined;

  constructor(readonly driver: AgentDriver) {
    this.state = new ControllerState(driver.controller);
    this.keepsPlan = !(driver.controller instanceof TaskController);
  }

  save(): void {
    const { driver } = this;
    this.state.save();
    this.turn = driver.episode.turn;
    this.steps = driver.steps?.copy();
    if (this.keepsPlan) this.restorePlan = driver.plan.save();
  }

  /** As a `ControllerState`'s. There is none while steps wait in the driver's plan. */
  keyAt(now: number): string | undefined {
    const { plan } = this.driver;
    return this.keepsPlan && plan.done < plan.length ? undefined : this.state.keyAt(now);
  }

  restore(): void {
    const { driver } = this;
    this.state.restore();
    driver.episode.turn = this.turn;
    driver.steps = this.steps?.copy();
    this.restorePlan?.();
  }
}
