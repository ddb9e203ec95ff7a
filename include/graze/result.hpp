// How calls answer. graze never throws: a call that it refuses says why, and changes nothing.
#pragma once

namespace graze {

/// The cause of a refusal. Read or copy its text soon: it may end with the next refusal, or with the shape or the
/// world that it is about.
struct Error {
    const char* message;
};

/// An answer, no answer (a ray that hits nothing) or a refusal. It is true only when it holds an answer.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(const T& value) : value_(value), answered_(true) {}
    Result(Error error) : error_(error.message) {}

    explicit operator bool() const { return answered_; }
    /// The answer; a default T when there is none.
    const T& operator*() const& { return value_; }
    T operator*() const&& { return value_; }
    const T* operator->() const { return &value_; }
    /// Why the call was refused, or null if it was not.
    const char* error() const { return error_; }

private:
    T value_{};
    bool answered_ = false;
    const char* error_ = nullptr;
};

/// The outcome of a change: true if it was made.
template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(error.message) {}

    explicit operator bool() const { return error_ == nullptr; }
    /// Why the change was refused, or null if it was made.
    const char* error() const { return error_; }

private:
    const char* error_ = nullptr;
};

}  // namespace graze
