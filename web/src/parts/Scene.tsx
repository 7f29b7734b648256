import type { ComponentChildren } from "preact";
import { Cookie } from "./art";

const COOKIES_IN_A_SHOWER = 14;

/** The table that the pieces stand on. A win brings a short shower of cookies. */
export function Scene({ isWon, children }: { isWon?: boolean; children: ComponentChildren }) {
  return (
    <div class={isWon ? "scene is-won" : "scene"}>
      {children}
      {isWon && (
        <div class="shower">
          {Array.from({ length: COOKIES_IN_A_SHOWER }, (_, place) => (
            <span style={{ animationDelay: `${(place * 370) % 900}ms` }}>
              <Cookie place={place} />
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
