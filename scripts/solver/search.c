/* Expectimax over hangman positions, for search.py. A book takes tens of millions of positions,
 * nearly all of a few words each, which is too many for Python and too small for numpy. */

#include <stdint.h>
#include <stdlib.h>

#define MOST_KEYS 64
#define MEMO_SLOTS (1 << 24)

typedef struct {
    uint64_t position;
    int64_t loss;
    int exact; /* otherwise the loss is at least this */
} Memo;

/* Weights are whole numbers, so that ties fall the same way on every processor. */
typedef struct {
    int keys, length;
    const int64_t *weights;
    const uint64_t *holds; /* for each word, a bit for each key in it */
    const uint8_t *places; /* for each word and key, a bit for each place that has the key */
    int width;             /* how many of the likeliest letters are tried */
    int64_t least_weight;  /* a lighter position tries only the likeliest */
    Memo *memo;
} Search;

static int64_t loss(Search *, const int32_t *, int, uint64_t, int, int64_t);

static uint64_t scramble(uint64_t number) {
    for (int round = 0; round < 2; round++) {
        number = (number + 1) * 0x9E3779B97F4A7C15u;
        number ^= number >> 29;
    }
    return number;
}

int start(Search *search) {
    search->memo = calloc(MEMO_SLOTS, sizeof(Memo));
    return search->memo != NULL;
}

void finish(Search *search) { free(search->memo); }

/* The weight of the words that are lost if `key` is played next. Any result of `limit` or more
 * means only that the loss is at least that. */
int64_t loss_after(Search *search, const int32_t *words, int count, uint64_t tried, int lives,
                   int key, int64_t limit) {
    int outcomes = 1 << search->length, ends[outcomes + 1];
    int32_t sorted[count];
    for (int shown = 0; shown <= outcomes; shown++) ends[shown] = 0;
    for (int i = 0; i < count; i++) ends[search->places[words[i] * search->keys + key] + 1]++;
    for (int shown = 0; shown < outcomes; shown++) ends[shown + 1] += ends[shown];
    for (int i = 0; i < count; i++)
        sorted[ends[search->places[words[i] * search->keys + key]]++] = words[i];

    int64_t total = 0;
    tried |= (uint64_t)1 << key;
    for (int shown = 0, begin = 0; begin < count && total < limit; begin = ends[shown++])
        if (ends[shown] > begin)
            total += loss(search, sorted + begin, ends[shown] - begin, tried, lives - !shown,
                          limit - total);
    return total;
}

static int64_t loss(Search *search, const int32_t *words, int count, uint64_t tried, int lives,
                    int64_t limit) {
    if (count <= lives) return 0; /* each miss rules out at least one word */
    int64_t weight = 0;
    uint64_t position = scramble(-2 - lives), in_all = ~tried;
    for (int i = 0; i < count; i++) {
        weight += search->weights[words[i]];
        position += scramble(words[i]);
        in_all &= search->holds[words[i]];
    }
    if (!lives) return weight;
    if (in_all) /* a sure hit is free */
        return loss_after(search, words, count, tried, lives, __builtin_ctzll(in_all), limit);
    Memo *memo = &search->memo[position % MEMO_SLOTS];
    if (memo->position == position && (memo->exact || memo->loss >= limit)) return memo->loss;

    int64_t by_key[MOST_KEYS] = {0}, best = INT64_MAX;
    for (int i = 0; i < count; i++)
        for (uint64_t rest = search->holds[words[i]] & ~tried; rest; rest &= rest - 1)
            by_key[__builtin_ctzll(rest)] += search->weights[words[i]];
    for (int left = weight < search->least_weight ? 1 : search->width; left && best; left--) {
        int key = 0;
        for (int other = 1; other < search->keys; other++)
            if (by_key[other] > by_key[key]) key = other;
        if (!by_key[key]) break;
        by_key[key] = 0;
        int64_t after =
            loss_after(search, words, count, tried, lives, key, best < limit ? best : limit);
        if (after < best) best = after;
    }
    *memo = (Memo){position, best, best < limit};
    return best;
}
