/* `PROGRAM GAMES FILE` trains the networks from nothing on so many games, and writes them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "league.h"

enum { WEIGHTS = sizeof(Network) / sizeof(int16_t), BATCH = 1024, REPORTS = 20 };
static const float FIRST_RATE = 1.2e-3f, DECAY = 0.04f;

/* A `Network` in floating point. */
typedef union {
    struct {
        float first[FEATURES][FIRST_LAYER];
        float second[SECOND_LAYER][FIRST_LAYER], second_bias[SECOND_LAYER];
        float last[SECOND_LAYER];
    };
    _Alignas(64) float all[WEIGHTS];
} Layers;

typedef struct {
    Layers weights, slopes, means, squares; /* the last two are AdamW's running averages */
    Example batch[BATCH];
    int64_t seen;
    float error; /* squared, as a running average */
} Learner;

static Learner learners[NETWORKS];
static _Alignas(64) Network networks[NETWORKS];

static void add(float *restrict sum, const float *restrict row, float factor) {
    for (int j = 0; j < FIRST_LAYER; j++) sum[j] += factor * row[j];
}

/* Adds the example's slopes of the cross-entropy. Returns the network's error on it. */
static float propagate(const Layers *weights, Layers *slopes, const Example *example) {
    float first[FIRST_LAYER] = {0}, at_first[FIRST_LAYER] = {0}, second[SECOND_LAYER], odds = 0;
    for (const uint16_t *on = example->features.active; *on != FEATURES; on++)
        add(first, weights->first[*on], 1);
    for (int j = 0; j < FIRST_LAYER; j++) first[j] = fmaxf(first[j], 0);
    for (int i = 0; i < SECOND_LAYER; i++) {
        float sum = weights->second_bias[i];
        for (int j = 0; j < FIRST_LAYER; j++) sum += weights->second[i][j] * first[j];
        second[i] = fmaxf(sum, 0);
        odds += second[i] * weights->last[i];
    }
    float error = 1 / (1 + expf(-odds)) - (float)example->chance / CERTAIN;
    for (int i = 0; i < SECOND_LAYER; i++) {
        if (!second[i]) continue;
        slopes->last[i] += error * second[i];
        slopes->second_bias[i] += error * weights->last[i];
        add(slopes->second[i], first, error * weights->last[i]);
        add(at_first, weights->second[i], error * weights->last[i]);
    }
    for (int j = 0; j < FIRST_LAYER; j++) at_first[j] = first[j] ? at_first[j] : 0;
    for (const uint16_t *on = example->features.active; *on != FEATURES; on++)
        add(slopes->first[*on], at_first, 1);
    return error;
}

/* Each example is learned from once. New games teach more than a second pass would. */
static void learn(const Example *example, float rate) {
    Learner *learner = &learners[example->network];
    learner->batch[learner->seen++ % BATCH] = *example;
    if (learner->seen % BATCH) return;
    for (int i = 0; i < BATCH; i++) {
        float error = propagate(&learner->weights, &learner->slopes, &learner->batch[i]);
        learner->error += (error * error - learner->error) / (100 * BATCH);
    }
    int16_t *whole = (int16_t *)&networks[example->network]; /* which the league plays by */
    for (int i = 0; i < WEIGHTS; i++) {
        float slope = learner->slopes.all[i] / BATCH, *weight = &learner->weights.all[i];
        float mean = learner->means.all[i] += 0.1f * (slope - learner->means.all[i]);
        float square = learner->squares.all[i] +=
            0.002f * (slope * slope - learner->squares.all[i]);
        *weight -= rate * (mean / sqrtf(square + 1e-12f) + DECAY * *weight);
        whole[i] = (int16_t)rintf(*weight * UNIT);
        learner->slopes.all[i] = 0;
    }
}

static void begin(int network, Random *random) {
    for (int i = 0; i < WEIGHTS; i++) {
        float spread = i < FEATURES * FIRST_LAYER ? 0.06f : 0.18f;
        learners[network].weights.all[i] = spread * (random_below(random, 2001) / 1000.0f - 1);
        learners[network].squares.all[i] = 1e-6f;
    }
}

/* The file holds the weights in their order, each with its low byte first. */
static bool save(const char *path) {
    FILE *file = fopen(path, "wb");
    for (int i = 0; file && i < NETWORKS * WEIGHTS; i++) {
        uint16_t weight = ((const uint16_t *)networks)[i];
        fputc(weight & 255, file);
        fputc(weight >> 8, file);
    }
    return file && !fclose(file);
}

int main(int argument_count, char **arguments) {
    long long games = argument_count == 3 ? atoll(arguments[1]) : 0;
    Random random = 0;
    for (int network = 0; network < NETWORKS; network++) begin(network, &random);
    for (long long game = 1; game <= games; game++) {
        Example examples[LONGEST_GAME];
        int moves = play_league_game(networks, &random, examples);
        float rate = FIRST_RATE * (float)(games - game) / games;
        for (int move = 0; move < moves; move++) learn(&examples[move], rate);
        if (game * REPORTS % games >= REPORTS) continue;
        if (!save(arguments[2])) return perror(arguments[2]), EXIT_FAILURE;
        printf("%lld games; each network's moves and squared error:", game);
        for (Learner *each = learners; each < learners + NETWORKS; each++)
            printf("  %.1fM %.4f", each->seen / 1e6, each->error);
        puts("");
        fflush(stdout);
    }
}
