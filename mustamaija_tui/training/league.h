/* The program that trains the networks: league.c plays the games, and learning.c learns. */
#pragma once

#include "../bots/native/network.h"
#include "../bots/native/random.h"

enum { LONGEST_GAME = 300 };

/* A move that a network made, and the chance that it turned out to have. */
typedef struct {
    Features features;
    uint16_t network, chance;
} Example;

/* Plays one game under random house rules. Returns the number of examples that it gave. */
int play_league_game(const Network *networks, Random *random, Example *examples);
