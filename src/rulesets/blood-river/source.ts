export const SOURCE = "Blood River, a forum homebrew for the Midian role-playing game";
