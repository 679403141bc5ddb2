"""What an ethics board asks to see: every screen, and everything that is stored."""
