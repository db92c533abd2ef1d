import { valueOf } from '../../engine/words/userError.ts';
import type { Bridge, Calls } from '../../preload/contract.ts';

export const bridge = (window as unknown as { lodestone: Bridge }).lodestone;

export type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

/** Calls the main process. Arguments go through JSON, since Svelte's state objects cannot be cloned. */
export async function call<Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
): Promise<Answer<Name>> {
  return valueOf(await bridge.call(name, JSON.parse(JSON.stringify(args)) as typeof args));
}
