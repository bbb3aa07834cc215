#pragma once

#include "work/review.hpp"

namespace patience {

/// How each page starts, so that no other file is taken for one.
inline constexpr std::string_view start_of_page = "<!DOCTYPE html><!-- Written by 'patience solve'. -->";

/// One position at the desk, and what is known of it.
struct Solved {
    std::string title;
    const OpenGame& game;
    std::vector<GivenMove> given;
    OpenGame::Solution solution;  ///< After those.
    std::vector<std::string> notes{};
};

/// The HTML page that steps through the moves given, and then those of the solution. `review` may be null.
std::string page_of(const Solved& solved, const Review* review);

/// Adds what --review and --html ask for. If the game has made a review of its own accord, that is used.
Views with_review_and_page(Views answer, Solved solved, const Job& job, std::optional<Review> review = {});

/// page.html, with the word DATA where its data goes.
std::string_view page_template();

}  // namespace patience
