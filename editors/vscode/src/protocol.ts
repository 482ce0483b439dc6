// The server's requests beyond standard LSP; see docs/protocol.md.
import type { Position } from 'vscode-languageclient';

export interface Target {
  kind: 'program' | 'function' | 'event';
  position: Position;
}

export interface Status {
  runtime: string;
  label: string;
  reason: string;
}

/** Each request's result, by the part of its method after `looplens/`. */
export interface Results {
  status: Status | null;
  timeline: Timeline;
  focus: null;
}
