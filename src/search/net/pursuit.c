#include "search/net/pursuit.h"

Pursuit pursuit_new(PursuerNew *make, const Petri *petri, Work stint, Budget *budget,
                    Statistics *statistics) {
  GPtrArray *goals = g_ptr_array_new();
  for (uint32_t i = 0; i < petri->n_goals; i++)
    if (!petri->goals[i].is_dead)
      g_ptr_array_add(goals, (gpointer)&petri->goals[i]);
  return (Pursuit){make, petri, budget, statistics, goals, .work = stint, .stint = stint};
}

static void end_stint(Pursuit *pursuit) {
  if (pursuit->pursuer != nullptr)
    pursuit->pursuer->free(pursuit->pursuer);
  pursuit->pursuer = nullptr;
  g_clear_pointer(&pursuit->atlas, atlas_free);
}

void pursuit_clear(Pursuit *pursuit) {
  end_stint(pursuit);
  g_clear_pointer(&pursuit->goals, g_ptr_array_unref);
}

static void begin_stint(Pursuit *pursuit) {
  if (pursuit->turn >= pursuit->goals->len) {
    pursuit->turn = 0;
    pursuit->stint *= 2;
  }
  pursuit->atlas =
      atlas_new(pursuit->petri, g_ptr_array_index(pursuit->goals, pursuit->turn), pursuit->budget);
  pursuit->pursuer = pursuit->make(pursuit->atlas, pursuit->statistics);
  pursuit->stint_end = pursuit->work + pursuit->stint;
}

const Atlas *pursuit_step(Pursuit *pursuit, Work work) {
  const Work start = pursuit->budget->work;
  if (pursuit->atlas != nullptr && pursuit->goals->len > 1 && pursuit->work >= pursuit->stint_end) {
    end_stint(pursuit);
    pursuit->turn++;
  }
  if (pursuit->atlas == nullptr)
    begin_stint(pursuit);
  const Atlas *atlas = pursuit->atlas;
  /* A step that is cut short is taken up again, so it must get further each time. */
  const bool goes_on = !atlas_is_closed(atlas) &&
                       pursuit->pursuer->step(pursuit->pursuer, work + 4 * pursuit->stint);
  budget_spend(pursuit->budget, 1);
  pursuit->work += pursuit->budget->work - start;
  if (atlas->found != nullptr)
    return atlas;
  if (!goes_on)
    pursuit_drop(pursuit, atlas->goal);
  return nullptr;
}

void pursuit_drop(Pursuit *pursuit, const PetriGoal *goal) {
  guint index = 0;
  if (pursuit_is_over(pursuit) || !g_ptr_array_find(pursuit->goals, goal, &index))
    return;
  if (index == pursuit->turn)
    end_stint(pursuit);
  pursuit->turn -= index < pursuit->turn;
  g_ptr_array_remove_index(pursuit->goals, index);
}
