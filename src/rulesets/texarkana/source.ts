export const SOURCE = "Texarkana (texarkanagame.itch.io)";

export const CAVEAT =
  "What a trump does (trump_rule) is our assumption. With all else at its default, it moves the player's chance of winning a shootout between 40% and 74%.";
