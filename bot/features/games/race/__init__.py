"""/race: one puzzle for a whole group. Each taps their own route on one keyboard, and the first shortest one wins."""
