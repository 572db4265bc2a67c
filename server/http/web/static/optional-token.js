// For what anyone may read, and a token's holder may read more of.
import { Problem } from "/static/web/api.js";

/** @param {() => string | null} stored */
export function optionalToken(stored) {
  let refused = false;
  const token = () => (refused ? null : stored());

  /**
   * A token that was replaced must not close what is open to all, so it is dropped once it is refused.
   * @template T
   * @param {(token: string) => Promise<T>} asHolder
   * @param {() => Promise<T>} asAnyone
   */
  async function ask(asHolder, asAnyone) {
    const held = token();
    try {
      if (held) return await asHolder(held);
    } catch (problem) {
      if (!(problem instanceof Problem && [401, 403].includes(Reflect.get(problem, "status")))) throw problem;
      refused = true;
    }
    return asAnyone();
  }
  return { token, ask };
}
