import type { Status } from "./protocol";

export interface Look {
  text: string;
  tooltip: string;
  command: string | { title: string; command: string; arguments: string[] };
}

/** A number, or null for a text that has no score, or undefined if nobody has asked for it. */
export type Score = number | null | "pending" | undefined;

const setting = (name: string) => ({ title: "Open Settings", command: "workbench.action.openSettings", arguments: [name] });

export const WITHOUT_STATUS = {
  missing: { text: "$(warning) TeachBS: no server", tooltip: "Click to install the server", command: "teachbs.install" },
  stopped: { text: "$(error) TeachBS: stopped", tooltip: "Click to start the server again", command: "teachbs.restart" },
  starting: { text: "$(sync~spin) TeachBS: starting", tooltip: "Show the log", command: "teachbs.showLog" },
  running: undefined,
};

const SKIPPED = {
  paused: { text: "$(debug-pause) TeachBS: paused", tooltip: "Click to resume checking this file", command: "teachbs.togglePause" },
  excluded: {
    text: "$(circle-slash) TeachBS: excluded",
    tooltip: "This file matches “exclude” in teachbs.toml or in the settings",
    command: setting("teachbs.exclude"),
  },
  code: { text: "$(code) TeachBS: comments off", tooltip: "Click to have comments in code checked", command: setting("teachbs.codeComments") },
};

export function describe(status: Status, score: Score): Look {
  if (status.state !== "idle") {
    const text = status.state === "error" ? "$(error) TeachBS: error" : `$(sync~spin) TeachBS: ${status.state}`;
    return { text, tooltip: status.message ?? "Show the log", command: "teachbs.showLog" };
  }
  if (status.skipped) {
    return SKIPPED[status.reason ?? "paused"];
  }
  const count = status.findings ?? 0;
  const text = `$(${count ? "edit" : "check"}) TeachBS: ${String(count)} finding${count === 1 ? "" : "s"}`;
  const command = "workbench.actions.view.problems";
  if (score === undefined) {
    return { text, tooltip: "Click to score this document", command: "teachbs.score" };
  }
  if (score === null) {
    return { text, tooltip: "There is no sentence to score", command };
  }
  return score === "pending"
    ? { text: `${text} · score …`, tooltip: "The text is being scored. Click to list the findings.", command }
    : { text: `${text} · score ${score.toFixed(0)}`, tooltip: "The overall score is out of 100. Click to list the findings.", command };
}
