import { problemsOf, type Problem } from '../../engine/words/userError.ts';
import type { Calls } from '../../preload/contract.ts';
import { call, type Answer } from './bridge.ts';

/**
 * The answer to a call whose arguments follow the page's state; null arguments mean no call. One call is under way at a
 * time and only the newest arguments wait, so dragging a slider never builds a queue. The last answer stays meanwhile.
 */
export class Remote<Name extends keyof Calls> {
  value = $state.raw<Answer<Name>>();
  problems = $state.raw<Problem[]>([]);
  private asking = $state(false);
  private answered = $state('[null,null]');
  private readonly key: () => string;
  private wanted = '[null]';
  private running = false;
  private readonly name: Name;

  /** The call is also made again whenever `context` changes. */
  constructor(name: Name, args: () => Parameters<Calls[Name]> | null, context?: () => unknown) {
    this.name = name;
    const key = $derived(JSON.stringify([args(), context?.()]));
    this.key = () => key;
    $effect(() => {
      this.wanted = key;
      this.refresh();
    });
  }

  /** True from the moment that the arguments change, before any effect has run. */
  get loading(): boolean {
    return this.asking || this.answered !== this.key();
  }

  /** Asks again, for an answer that depends on more than its arguments. */
  refresh(): void {
    if (!this.running) void this.follow();
  }

  private async follow(): Promise<void> {
    this.asking = this.running = true;
    for (let asked = ''; asked !== this.wanted;) {
      asked = this.wanted;
      const [args] = JSON.parse(asked) as [Parameters<Calls[Name]> | null];
      try {
        this.value = args ? await call(this.name, ...args) : undefined;
        this.problems = [];
      } catch (error) {
        this.value = undefined;
        this.problems = problemsOf(error);
      }
    }
    this.answered = this.wanted;
    this.asking = this.running = false;
  }
}
