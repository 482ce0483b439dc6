export class Users {
  private async load(id: string): Promise<Response> { return await fetch(`/users/${id}`); }
  async find(id: string): Promise<Response | null> {
    try { return this.load(id); } catch { return null; }
  }
}
