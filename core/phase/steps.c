/* Walks a move's steps (X1): the choice of move, lists inside lists, and the steps that wait. */
#include "core/phase/command.h"
#include "core/phase/play.h"

#include <string.h>

void phase_script_begin(struct phase_battle *b, int user)
{
    bool enemy = phase_is_enemy(&b->actors[user]);

    memset(&b->script, 0, offsetof(struct phase_script, cursors));
    b->script.user = user;
    b->script.number = -1;
    b->script.grade = enemy ? GRADE_FAIL : GRADE_UNDRAWN;
    b->script.aimed = !enemy;
}

/* The loader keeps the nesting within the limit. */
static void enter_list(struct phase_script *script, int32_t first, int32_t times)
{
    if (first && times > 0)
        script->cursors[script->depth++] = (struct phase_cursor){ first, times - 1 };
}

void phase_script_load(struct phase_battle *b, struct row move)
{
    b->script.move = move;
    b->script.depth = 0;
    enter_list(&b->script, phase_move_of(phase_game_of(b), move)->steps, 1);
}

/* P7. A companion's target depends on the move, so each move's test sees its own. */
static void aim_companion(struct phase_battle *b, const struct phase_move *move)
{
    if (b->script.user < FIRST_COMPANION)
        return;
    uint32_t targets = phase_legal_targets(b, b->script.user, move);
    bool takes_all = move->scope == SCOPE_ENEMIES || move->scope == SCOPE_HEROES;

    b->script.targets = takes_all ? targets : targets & -targets;
}

static bool applies(struct phase_battle *b, const struct phase_move *move)
{
    if (!move->test)
        return true;
    aim_companion(b, move);
    return phase_holds(b, move->test);
}

bool phase_script_pick(struct phase_battle *b, struct phase_repertoire moves, struct sink *sink)
{
    const struct phase_move *move = &phase_game_of(b)->moves[moves.first];
    const struct phase_actor *user = &b->actors[b->script.user];
    int running_sums[PHASE_MOVE_LIMIT];
    int total = 0;
    int32_t chosen = 0;

    b->script.depth = 0;
    for (int32_t i = 0; i < moves.count; i++) {
        if (applies(b, &move[i]))
            total += move[i].weight;
        running_sums[i] = total;
    }
    if (!total)
        return false;
    int roll = phase_roll(b, 0, total - 1);

    for (int32_t i = 0; i < moves.count; i++)
        chosen += roll >= running_sums[i];
    aim_companion(b, &move[chosen]);
    phase_script_load(b, (struct row){ TABLE_SKILLS, moves.first + chosen });
    phase_emit(b, sink, .type = EVENT_ACTION, .source = user->who, .row = b->script.move);
    return true;
}

/* The next step to run, in its variant for the action's grade; NULL after the last. */
static const struct phase_step *next_step(struct phase_battle *b)
{
    const struct phase_step *steps = phase_game_of(b)->steps;
    struct phase_script *script = &b->script;

    while (script->depth && script->steps_run < PHASE_STEP_BUDGET) {
        struct phase_cursor *cursor = &script->cursors[script->depth - 1];
        const struct phase_step *step = &steps[cursor->next];

        if (step->op != OP_END) {
            cursor->next++;
            script->steps_run++;
            return step->op == OP_GRADED ? &steps[step->body + (int32_t)phase_grade(b)] : step;
        }
        if (cursor->repeats)
            *cursor = (struct phase_cursor){ step->body, cursor->repeats - 1 };
        else
            script->depth--;
    }
    script->depth = 0;
    return NULL;
}

bool phase_script_run(struct phase_battle *b, struct sink *sink)
{
    struct phase_script *script = &b->script;
    const struct phase_actor *user = &b->actors[script->user];
    const struct phase_step *step = NULL;

    while ((step = next_step(b))) {
        if (step->to == TO_AIM)
            phase_aim(b);
        else if (step->to > TO_AIM)
            phase_aim_at_ally(b, step->to == TO_WEAKEST_ALLY);
        switch (step->op) {
        case OP_WAIT:
            b->base.time += step->count;
            return false;
        case OP_FLEE:
            b->fled |= BIT(script->user);
            script->depth = 0;
            b->base.time += 1233;
            return false;
        case OP_REPEAT:
            enter_list(script, step->body, step->count);
            break;
        case OP_BRANCH:
            enter_list(script, phase_holds(b, step->test) ? step->body : step->otherwise, 1);
            break;
        case OP_AGAIN:
            phase_script_pick(b, phase_game_of(b)->enemies[user->who.id].moves, sink);
            break;
        default:
            phase_run_effect(b, step, sink);
            if (b->elastic)
                phase_stretch(b);
        }
    }
    return true;
}

enum phase_stage phase_stage_steps(struct phase_battle *b, struct sink *sink)
{
    return phase_script_run(b, sink) ? phase_return(b) : STAGE_STEPS;
}
