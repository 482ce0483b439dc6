// What the extension and the timeline's webview say to each other.

type MessageToView = { keepPlace: boolean } & ({ timeline: Timeline } | { failure: string });

type MessageFromView = { kind: 'ready' } | { kind: 'running'; line: number | null } | { kind: 'reveal'; line: number };
