// What the timeline shows: a target in a document, kept in place while the document is edited.
import type * as vscode from 'vscode';
import type { Target } from './protocol';

export class Subject {
  private readonly kind: Target['kind'];
  private offset: number;

  constructor(
    readonly document: vscode.TextDocument,
    kind: Target['kind'],
    position: vscode.Position,
  ) {
    this.kind = kind;
    this.offset = document.offsetAt(position);
  }

  get target(): Target {
    const { line, character } = this.document.positionAt(this.offset);
    return { kind: this.kind, position: { line, character } };
  }

  /** What inlay hints should number besides the program. */
  get focus(): Target | undefined {
    return this.kind === 'program' ? undefined : this.target;
  }

  follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document !== this.document) return;
    for (const { rangeOffset, rangeLength, text } of contentChanges) {
      if (rangeOffset + rangeLength <= this.offset) this.offset += text.length - rangeLength;
      else this.offset = Math.min(this.offset, rangeOffset + text.length);
    }
  }
}
