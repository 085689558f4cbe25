import { NotificationType, Range, RequestType } from "vscode-languageclient/node";

export interface Status {
  uri: string;
  version: number;
  state: "loading" | "checking" | "idle" | "error";
  message?: string;
  findings?: number;
  words?: number;
  skipped?: boolean;
  reason?: "paused" | "excluded" | "code";
}

export interface Scores {
  version: number;
  overall: number | null;
  sentences: { words: { range: Range; heat: number }[] }[];
}

export const statusNotification = new NotificationType<Status>("teachbs/status");
export const visibleNotification = new NotificationType<{ uri: string; range: Range }>("teachbs/visible");
export const scoresRequest = new RequestType<{ uri: string; range?: Range; words?: boolean }, Scores | null, void>(
  "teachbs/scores",
);
